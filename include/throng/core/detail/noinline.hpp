// Keeps a template's rare path out of line, so that its callers' loops stay small.
#pragma once

#if defined(_MSC_VER) && !defined(__clang__)
#define THRONG_NOINLINE __declspec(noinline)
#else
#define THRONG_NOINLINE [[gnu::noinline]]
#endif
