// blitsmith profile
#include "cli/cli.h"
#include "machines/describe.h"
#include "player/session.h"
#include "report/profile_report.h"

#include <inttypes.h>

enum { HOPELESS_SECONDS = 60 }; // of the guest's time; a game that is stuck for so long is run no further

static const bs_option printing_options[] = {
    {"quiet", NULL, "print no table"},
    {"verbose", NULL, "list every symbol, however many"},
    {0},
};

static void print_help(void) {
    puts("Usage: blitsmith profile IMAGE [options]\n\n"
         "Runs a program without a window, and shows where the work of a frame goes, symbol by symbol.\n\n"
         "Examples:\n"
         "  blitsmith profile rocks.po --input stress.replay --group ship_,large_ --report rocks.html\n"
         "  blitsmith profile rocks.po --input stress.replay --budget 85% --quiet\n\n"
         "For every machine:");
    cli_print_options(bs_profile_options, "");
    cli_print_options(printing_options, "q");
    cli_print_machine_options();
}

static void report(const bs_profile *profile, const bs_session *session, bs_diagnostics *diagnostics) {
    const bs_settings *settings = session->settings;
    const char *json = bs_setting(settings, "json"), *page = bs_setting(settings, "report");
    bs_files files = {0};
    bs_buffer table = {0};
    if (json)
        bs_report_profile_json(profile, bs_files_add(&files, json));
    if (page)
        bs_report_profile_page(profile, bs_path_name(session->path), bs_files_add(&files, page));
    if (!bs_setting(settings, "quiet"))
        bs_report_profile(profile, bs_setting(settings, "verbose"), &table);
    if (bs_files_write(&files, diagnostics))
        cli_print_beside(&files, &table);
    bs_files_free(&files);
    bs_buffer_free(&table);
}

static void report_no_play(const bs_machine *machine, bs_diagnostics *diagnostics) {
    bs_buffer place = {0};
    bs_add_place(machine, machine->instruction, &place);
    bs_report(diagnostics, BS_BAD_INPUT,
              "%s: no frame of play was counted in %" PRIu64
              " frames, which ended at %s. Give more --frames, or a lower --from.",
              machine->path, machine->statistics.frames, bs_buffer_text(&place));
    bs_buffer_free(&place);
}

static void measure(bs_session *session, bs_diagnostics *diagnostics) {
    bs_profile profile;
    if (!session->machine->symbols.labels.count)
        bs_warn(diagnostics,
                "%s: no symbols were found. Put its .sym or .elf file beside it, or pass --symbols.",
                session->path);
    bs_profile_start(&profile, session->machine, session->settings, (uint64_t)session->from);
    if (bs_profile_check(&profile, session->settings, diagnostics))
        while (!bs_session_is_over(session) && bs_seconds_stuck(session->machine) < HOPELESS_SECONDS) {
            bs_session_step(session, &(bs_input){0});
            bs_profile_after_frame(&profile);
        }
    bs_meter_finish(session->machine);
    bs_profile_after_frame(&profile);
    bs_profile_finish(&profile);
    if (profile.passes.count && diagnostics->status == BS_OK)
        report(&profile, session, diagnostics);
    char *hang = bs_describe_hang(session->machine);
    if (hang)
        bs_report(diagnostics, BS_CHECK_FAILED, "%s", hang);
    free(hang);
    if (!profile.passes.count)
        report_no_play(session->machine, diagnostics);
    if (diagnostics->status == BS_OK)
        bs_profile_check(&profile, session->settings, diagnostics);
    bs_profile_free(&profile);
}

static void run(const bs_settings *settings, const bs_strings *operands, bs_diagnostics *diagnostics) {
    if (operands->count != 1) {
        bs_report(diagnostics, BS_BAD_USAGE, "name one image to profile.");
        return;
    }
    bs_settings all = {0};
    bs_settings_set(&all, "headless", "");
    bs_settings_set(&all, "read-only", "");
    if (!bs_setting(settings, "input"))
        bs_settings_set(&all, "frames", "600");
    for (size_t i = 0; i < settings->names.count; i++)
        bs_settings_set(&all, settings->names.at[i], settings->values.at[i]);
    bs_session session = {0};
    char *program = cli_program_at(operands->at[0], diagnostics);
    if (program && bs_session_open(&session, program, &all, diagnostics))
        measure(&session, diagnostics);
    bs_session_free(&session);
    free(program);
    bs_settings_free(&all);
}

static void list_options(cli_tables *tables) {
    *BS_APPEND(*tables) = printing_options;
    *BS_APPEND(*tables) = bs_profile_options;
    for (const bs_machine_type *const *type = bs_machine_types; *type; type++)
        *BS_APPEND(*tables) = (*type)->options;
}

const cli_command cli_profile = {
    "profile", "show where the work of a frame goes", "q", list_options, print_help, run};
