// Runs first in each of the threaded program's threads.
var fetch; // hides Node's, with which Emscripten would try to read the program's own file
Module["host"] = require("./host/node.js");
