// blitsmith run
#include "report/run.h"
#include "base/typing.h"
#include "cli/cli.h"
#include "machines/describe.h"
#include "player/player.h"

static void print_help(void) {
    puts("Usage: blitsmith run IMAGE [options]\n\n"
         "Runs a program on a model of its machine, in a window or without one.\n"
         "In the window: F3 cost of each frame, F5 pause, F6 step, F10 quit, F11 full screen, F12 "
         "screenshot.\n\n"
         "Examples:\n"
         "  blitsmith run rocks.po\n"
         "  blitsmith run rocks.po --headless --input win.replay --json - --screenshot end.png\n"
         "  echo 12 | blitsmith run squares.X68 --headless\n"
         "  blitsmith run rocks.po --headless --from 200 --frames 201 --trace -\n\n"
         "For every machine:");
    cli_print_options(bs_session_options, "");
    cli_print_machine_options();
}

typedef struct {
    FILE *out;
    bs_typing typing;
} terminal;

static void put_character(void *context, uint8_t character) {
    fputc(character, ((terminal *)context)->out);
}

static int get_character(void *context, bool needed) {
    terminal *user = context;
    fflush(user->out);
    return bs_next_typed(&user->typing, needed);
}

// The guest's text gives way to any other output that is sent to standard output.
static void run_headless(bs_session *session) {
    terminal user = {stdout};
    BS_EACH(char *, value, session->settings->values)
        user.out = bs_is_standard_stream(*value) || strcmp(*value, "/dev/stdout") == 0 ? stderr : user.out;
    session->machine->terminal =
        (bs_terminal){put_character, session->replaying ? NULL : get_character, &user};
    while (!bs_session_is_over(session))
        bs_session_step(session, &(bs_input){0});
    session->machine->terminal = (bs_terminal){0};
    fflush(user.out);
}

static void play(const char *path, const bs_settings *settings, bs_diagnostics *diagnostics) {
    bs_session session;
    bool headless = bs_setting(settings, "headless");
    if (bs_session_open(&session, path, settings, diagnostics) && (headless || bs_play(&session))) {
        if (headless)
            run_headless(&session);
        bs_meter_finish(session.machine);
        char *hang = bs_describe_hang(session.machine);
        if (hang)
            bs_warn(diagnostics, "%s", hang);
        free(hang);
        bs_session_save(&session);
        bs_buffer summary = {0};
        bs_report_run(session.machine, &summary);
        if (diagnostics->status == BS_OK)
            fputs(bs_buffer_text(&summary), stderr);
        bs_buffer_free(&summary);
    }
    bs_session_free(&session);
}

static void run(const bs_settings *settings, const bs_strings *operands, bs_diagnostics *diagnostics) {
    if (operands->count != 1) {
        bs_report(diagnostics, BS_BAD_USAGE, "name one image to run.");
        return;
    }
    char *program = cli_program_at(operands->at[0], diagnostics);
    if (program)
        play(program, settings, diagnostics);
    free(program);
}

static void list_options(cli_tables *tables) {
    *BS_APPEND(*tables) = bs_session_options;
    for (const bs_machine_type *const *type = bs_machine_types; *type; type++)
        *BS_APPEND(*tables) = (*type)->options;
}

const cli_command cli_run = {
    "run", "run a disk or program, in a window or headless", "", list_options, print_help, run};
