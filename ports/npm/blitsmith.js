#!/usr/bin/env node
// The program reads its arguments, starts its threads and sets the exit status itself.
"use strict";
// By default V8 optimises so much that is run only briefly that this takes a fifth of a short job.
require("node:v8").setFlagsFromString("--wasm-tiering-budget=50000000");
require("../lib/blitsmith-threads.js");
