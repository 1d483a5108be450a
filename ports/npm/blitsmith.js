#!/usr/bin/env node
// The program reads its arguments, starts its threads and sets the exit status itself.
"use strict";
require("../lib/blitsmith-threads.js");
