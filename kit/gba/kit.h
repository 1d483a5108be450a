// All of the Game Boy Advance's kit. docs/kit-gba.md describes it.
// SPDX-License-Identifier: 0BSD
#pragma once

#include "camera.h"
#include "frame.h"
#include "memory.h"
#include "print.h"
#include "scene.h"
#include "sound.h"
