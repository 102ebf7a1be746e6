// <windows.h> as a program built with MSVC has it, or elsewhere the names of it that do most harm.
#pragma once

// First, because libstdc++ turns off `min` and `max`, which Microsoft's library leaves on.
#include <bits/stdc++.h>

#if defined(_WIN32)
#undef NOMINMAX
#include <windows.h>
#else
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
#define small char
#define interface struct
int Rectangle(void* context, int left, int top, int right, int bottom);
#endif

static_assert(max(1, 2) == 2);
