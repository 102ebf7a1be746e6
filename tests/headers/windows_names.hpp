// <windows.h> as a program built with MSVC has it, or elsewhere the names of it that do most harm.
#pragma once

// First, because libstdc++ cannot follow the macros `min` and `max`, as Microsoft's library can.
#include <bits/stdc++.h>

#if defined(_WIN32)
#include <windows.h>
#else
#define near
#define far
#define small char
#define interface struct
int Rectangle(void* context, int left, int top, int right, int bottom);
#endif

#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
