// Where C meets JavaScript. A host is an object of functions (ports/host has two), which ask.c calls by name with
// arguments and results in JSON. C's streams go straight to the host's read, write and close.
mergeInto(LibraryManager.library, {
  // A function's result, or the errno of what it threw.
  $attempt: function (action) {
    var numbers = {
      EACCES: 2, EAGAIN: 6, EBADF: 8, EBUSY: 10, EEXIST: 20, EFBIG: 22, EINVAL: 28, EIO: 29, EISDIR: 31, ELOOP: 32,
      EMFILE: 33, ENAMETOOLONG: 37, ENOENT: 44, ENOSPC: 51, ENOSYS: 52, ENOTDIR: 54, EPERM: 63, EPIPE: 64, EROFS: 69,
    };
    try {
      return { "result": action() };
    } catch (error) {
      return { "errno": numbers[error["code"]] || numbers.EIO, "message": String(error["message"]) };
    }
  },

  // An argument written {"address": A, "size": N} arrives as a view of those bytes.
  $answer__deps: ["$attempt"],
  $answer: function (name, json) {
    var parameters = JSON.parse(UTF8ToString(json)).map(function (value) {
      return value && value["address"] ? new Uint8Array(wasmMemory.buffer, value["address"], value["size"]) : value;
    });
    var host = Module["host"];
    var text = JSON.stringify(attempt(function () { return host[UTF8ToString(name)].apply(host, parameters); }));
    var size = lengthBytesUTF8(text) + 1;
    var address = _malloc(size);
    stringToUTF8(text, address, size);
    return address;
  },

  bs_js_ask__deps: ["$answer"],
  bs_js_ask: function (name, json) {
    return answer(name, json);
  },

  bs_js_ask_main__deps: ["$answer"],
  bs_js_ask_main__proxy: "sync",
  bs_js_ask_main__sig: "iii",
  bs_js_ask_main: function (name, json) {
    return answer(name, json);
  },

  // Reads or writes a list of pieces, each an address and a size, until one is cut short.
  $transfer__deps: ["$attempt"],
  $transfer: function (name, descriptor, pieces, count, totalAddress) {
    var outcome = attempt(function () {
      var words = new Uint32Array(wasmMemory.buffer);
      var total = 0;
      for (var i = 0; i < count; i++) {
        var bytes = new Uint8Array(wasmMemory.buffer, words[pieces / 4 + 2 * i], words[pieces / 4 + 2 * i + 1]);
        var done = bytes.length && Module["host"][name](descriptor, bytes);
        total += done;
        if (done < bytes.length || (done && name === "read")) break;
      }
      words[totalAddress / 4] = total;
    });
    return outcome["errno"] || 0;
  },

  fd_read__deps: ["$transfer"],
  fd_read__proxy: false,
  fd_read: function (descriptor, pieces, count, totalAddress) {
    return transfer("read", descriptor, pieces, count, totalAddress);
  },

  fd_write__deps: ["$transfer", "$flush_NO_FILESYSTEM"], // which Emscripten calls on exit
  fd_write__proxy: false,
  fd_write: function (descriptor, pieces, count, totalAddress) {
    return transfer("write", descriptor, pieces, count, totalAddress);
  },

  fd_close__deps: ["$attempt"],
  fd_close__proxy: false,
  fd_close: function (descriptor) {
    return attempt(function () { Module["host"]["close"](descriptor); })["errno"] || 0;
  },
});
