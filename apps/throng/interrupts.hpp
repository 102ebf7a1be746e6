// Signals that would otherwise end the program before it has saved.
#pragma once

namespace throng::cli {

/// From now on Ctrl-C, SIGTERM and the loss of the terminal only set `is_interrupted`, and a closed
/// pipe is an error like a full disk. A second Ctrl-C or SIGTERM ends the program.
void catch_interrupts();
bool is_interrupted();

}  // namespace throng::cli
