// Blitsmith as `cmake --install` installs it, moved to a folder with a space in its name.
#pragma once

#include "support/support.h"

// For the shell: that folder, and the beginning of a command that uses what is in it.
#define PREFIX "\"$PWD/pre fix\""
#define INSTALLED "export PATH=" PREFIX "/bin:\"$PATH\" XDG_DATA_HOME=\"$PWD/data\" && "

static inline void install(void) {
    if (!exists("pre fix"))
        succeed("cmake --install '" BUILD_DIR "' --prefix staged && mv staged 'pre fix'");
}
