// Follows pages of the manual. An indented line that begins with "$ " is typed, and the indented lines under
// it must be printed, where "..." stands for the rest of a line. A fenced block marked "append FILE" is added
// to that file, and one marked "edit FILE" is a change to it, written as by diff.
#include "base/text.h"
#include "support/support.h"

#include <unistd.h>

typedef struct {
    const char *printed; // by the last command; NULL once its block has ended
    FILE *appending;
    const char *edited;
    bs_buffer before, after; // of the edit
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

// A reader must be able to find the place, so what is there before must be there once.
static void make_edit(reader *page) {
    const char *source = read_text(page->edited), *before = bs_buffer_text(&page->before);
    const char *place = strstr(source, before);
    if (!place || strstr(place + 1, before))
        fail_msg("%s must have this once:\n%s", page->edited, before);
    write_text(page->edited, text("%.*s%s%s", (int)(place - source), source, bs_buffer_text(&page->after),
                                  place + page->before.size));
    bs_buffer_free(&page->before);
    bs_buffer_free(&page->after);
}

static void follow(reader *page, const char *line) {
    if (strncmp(line, "```", 3) == 0) {
        const char *file = strstr(line, " append ");
        if (page->appending)
            fclose(page->appending);
        page->appending = file ? fopen(file + strlen(" append "), "a") : NULL;
        if (page->edited)
            make_edit(page);
        file = strstr(line, " edit ");
        page->edited = file ? file + strlen(" edit ") : NULL;
    } else if (page->edited) {
        if (*line != '+')
            bs_buffer_printf(&page->before, "%s\n", line + 1);
        if (*line != '-')
            bs_buffer_printf(&page->after, "%s\n", line + 1);
    } else if (page->appending) {
        fprintf(page->appending, "%s\n", line);
    } else if (strncmp(line, "    $ ", 6) == 0) {
        page->printed = type(line + 6);
        page->commands++;
    } else if (strncmp(line, "    ", 4) != 0) {
        page->printed = NULL;
    } else if (page->printed) {
        const char *rest = strstr(line, "...");
        assert_contains(page->printed,
                        text("%.*s", (int)(rest ? (size_t)(rest - line) : strlen(line)) - 4, line + 4));
    }
}

// Gives the number of commands typed.
static int follow_page(const char *path) {
    reader page = {0};
    for (char *rest = text("%s", read_text(path)), *line; (line = bs_next_word(&rest, "\n"));)
        follow(&page, line);
    return page.commands;
}

TEST(the_iigs_kit_works_without_a_manifest) {
    save_sprite("ball.png", ".11. 1221 1221 .11.", true);
    succeed("cp -r '" SOURCE_DIR "/kit/iigs' .");
    assert_int_equal(follow_page(SOURCE_DIR "/docs/kit-iigs.md"), 3);
    int lefts[2] = {0};
    for (int i = 0; i < 2; i++) {
        succeed("blitsmith run game.po --headless --frames %d --screenshot seen.png", 60 + 25 * i);
        bs_picture seen = load_picture("seen.png");
        while (lefts[i] < 320 && (seen.pixels[(12 + 90) * 320 + lefts[i]] & BS_RGB) != test_colour(2))
            lefts[i]++;
        bs_picture_free(&seen);
    }
    assert_int_equal(lefts[1] - lefts[0], 25);
}

TEST(the_tutorial_does_what_it_says) {
    const char *workspace = succeed("printf %%s \"$PWD\"");
    assert_true(follow_page(SOURCE_DIR "/docs/tutorial.md") >= 8);
    assert_contains(read_text("main.c"), "kit_play(1, sound_theme);");
    assert_true(exists("ship.html") && exists("frames.html"));
    assert_int_equal(chdir(workspace), 0);
}

RUN_TESTS(CASE(the_iigs_kit_works_without_a_manifest), CASE(the_tutorial_does_what_it_says))
