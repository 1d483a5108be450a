// Follows docs/tutorial.md. An indented line that begins with "$ " is typed, and the indented lines under
// it must be printed, where "..." stands for the rest of a line. A fenced block marked "append FILE" is added
// to that file.
#include "base/text.h"
#include "support/support.h"

#include <unistd.h>

typedef struct {
    const char *printed; // by the last command; NULL once its block has ended
    FILE *appending;
    int commands;
} reader;

// There is nobody to close a window or to end a watch.
static const char *type(const char *command) {
    if (strncmp(command, "cd ", 3) == 0) {
        assert_int_equal(chdir(command + 3), 0);
        return "";
    }
    const char *watch = strstr(command, " --watch");
    if (watch)
        command = text("%.*s -- --headless --frames 60", (int)(watch - command), command);
    else if (strstr(command, "blitsmith run") && !strstr(command, "--headless"))
        command = text("%s --headless --frames 60", command);
    bool should_fail = strstr(command, "# fails");
    outcome result = shell("%s\n", command);
    if (should_fail != (result.status != 0))
        fail_msg("status %d from: %s\n%s", result.status, command, result.err);
    return text("%s%s", result.out, result.err);
}

static void follow(reader *tutorial, const char *line) {
    if (strncmp(line, "```", 3) == 0) {
        const char *file = strstr(line, " append ");
        if (tutorial->appending)
            fclose(tutorial->appending);
        tutorial->appending = file ? fopen(file + strlen(" append "), "a") : NULL;
    } else if (tutorial->appending) {
        fprintf(tutorial->appending, "%s\n", line);
    } else if (strncmp(line, "    $ ", 6) == 0) {
        tutorial->printed = type(line + 6);
        tutorial->commands++;
    } else if (strncmp(line, "    ", 4) != 0) {
        tutorial->printed = NULL;
    } else if (tutorial->printed) {
        const char *rest = strstr(line, "...");
        assert_contains(tutorial->printed,
                        text("%.*s", (int)(rest ? (size_t)(rest - line) : strlen(line)) - 4, line + 4));
    }
}

TEST(the_tutorial_does_what_it_says) {
    reader tutorial = {0};
    const char *workspace = succeed("printf %%s \"$PWD\"");
    for (char *rest = text("%s", read_text(SOURCE_DIR "/docs/tutorial.md")), *line;
         (line = bs_next_word(&rest, "\n"));)
        follow(&tutorial, line);
    assert_true(tutorial.commands >= 8);
    assert_true(exists("ship.html") && exists("frames.html"));
    assert_int_equal(chdir(workspace), 0);
}

RUN_TESTS(CASE(the_tutorial_does_what_it_says))
