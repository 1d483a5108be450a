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
         "  blitsmith run sort.X68 --headless --set list.w=3,1,2 --memory list.w:3 --registers\n"
         "  blitsmith run rocks.po --headless --from 200 --frames 201 --trace -\n\n"
         "For every machine:");
    cli_print_options(bs_session_options, "q");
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
static FILE *stream_for_guest(const bs_settings *settings) {
    BS_EACH(char *, value, settings->values)
        if (bs_is_standard_stream(*value) || strcmp(*value, "/dev/stdout") == 0)
            return stderr;
    return stdout;
}

// What Blitsmith says never joins a line that the guest has begun.
static void end_guests_line(bs_session *session) {
    fflush(stdout);
    if (session->in_line && session->terminal.put)
        fputc('\n', stderr);
    session->in_line = false;
}

// Prints each warning and a fault as it comes, and keeps only the status.
static void tell(bs_session *session) {
    bs_diagnostics *diagnostics = session->diagnostics;
    if (!diagnostics->warnings.count && !diagnostics->error)
        return;
    end_guests_line(session);
    cli_print_diagnostics(diagnostics);
    bs_strings_free(&diagnostics->warnings);
    free(diagnostics->error);
    diagnostics->error = NULL;
}

static bool run_headless(bs_session *session) {
    if (!session->replaying && !session->frames && !session->machine->type->can_end)
        return bs_bad_usage(session->diagnostics, "a headless run needs an end. Give --frames or --input.");
    while (!bs_session_is_over(session))
        bs_session_step(session, &(bs_input){0});
    return true;
}

static void finish(bs_session *session) {
    bs_diagnostics *diagnostics = session->diagnostics;
    bs_meter_finish(session->machine);
    char *hang = bs_describe_hang(session->machine);
    if (hang)
        bs_warn(diagnostics, "%s", hang);
    free(hang);
    bs_session_save(session);
    bs_buffer summary = {0};
    bs_report_final_state(session->machine, session->settings, &summary);
    if (diagnostics->status == BS_OK && !bs_setting(session->settings, "quiet"))
        bs_report_run(session->machine, &summary);
    if (summary.size || diagnostics->warnings.count || diagnostics->error)
        end_guests_line(session);
    fputs(bs_buffer_text(&summary), stderr);
    bs_buffer_free(&summary);
}

static void play(const char *path, const bs_settings *settings, bs_diagnostics *diagnostics) {
    bs_session session;
    terminal user = {.out = stream_for_guest(settings)};
    bool headless = bs_setting(settings, "headless");
    if (bs_session_open(&session, path, settings, diagnostics)) {
        // A program that can end has its text in the window. Another has only a log.
        if (headless || !session.machine->type->can_end)
            bs_session_use_terminal(
                &session, (bs_terminal){.put = put_character,
                                        .get = headless && !session.replaying ? get_character : NULL,
                                        .context = &user});
        if (headless ? run_headless(&session) : bs_play(&session, tell))
            finish(&session);
    }
    bs_session_free(&session);
}

static void run(const bs_settings *settings, const bs_strings *operands, bs_diagnostics *diagnostics) {
    if (operands->count != 1) {
        bs_report(diagnostics, BS_BAD_USAGE, "name one image to run.");
        return;
    }
    char *program = cli_program_at(operands->at[0], diagnostics);
    if (program && bs_setting(settings, "gdb"))
        cli_serve_gdb(program, settings, diagnostics);
    else if (program)
        play(program, settings, diagnostics);
    free(program);
}

static void list_options(cli_tables *tables) {
    *BS_APPEND(*tables) = bs_session_options;
    for (const bs_machine_type *const *type = bs_machine_types; *type; type++)
        *BS_APPEND(*tables) = (*type)->options;
}

const cli_command cli_run = {.name = "run",
                             .summary = "run a disk or program, in a window or headless",
                             .short_names = "q",
                             .list_options = list_options,
                             .print_help = print_help,
                             .run = run};
