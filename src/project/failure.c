// What a build says of a command that failed.
#include "base/text.h"
#include "project/build.h"

static const bs_art_file *art_that_makes(const bs_build *build, const char *name) {
    size_t stem = (size_t)(bs_path_extension(name) - name);
    BS_EACH(const bs_art_file, art, build->game.art)
        if (strlen(art->name) == stem && strncmp(art->name, name, stem) == 0)
            return art;
    return NULL;
}

// A compiler's message does not say that an include found the wrong one of two files with one name.
static void warn_of_namesakes(const bs_build *build, bs_diagnostics *diagnostics) {
    BS_EACH(char *, made, build->runner.written) {
        const char *name = bs_path_within(*made, build->art);
        const bs_art_file *art = name ? art_that_makes(build, name) : NULL;
        bool hides = false; // the folders before the art's hide it instead
        for (size_t i = 0; art && i < build->game.includes.count; i++) {
            const char *folder = build->game.includes.at[i];
            char *other = bs_join_path(folder, name);
            if (strcmp(folder, build->art) == 0)
                hides = true;
            else if (bs_is_file(other))
                bs_warn(diagnostics,
                        "%s: [art %s] makes %s, which %s %s. If that is the cause, rename the section.",
                        art->place, art->name, name, hides ? "hides" : "is hidden by", other);
            free(other);
        }
    }
}

void bs_report_failure(bs_build *build, bs_diagnostics *diagnostics) {
    const bs_runner *runner = &build->runner;
    const bs_command *command = runner->failed;
    const char *printed = bs_buffer_text(&runner->complaint);
    bool own = bs_is_own_command(command);
    if (!own && build->toolchain->explain)
        build->toolchain->explain(&build->game, command, printed, diagnostics);
    bool explained = diagnostics->status != BS_OK;
    runner->host.ran(runner->host.context, command, explained ? "" : printed);
    if (!explained && (command->includes || command->links))
        warn_of_namesakes(build, diagnostics);
    bs_report(diagnostics, runner->status, "%s: %s%s%s failed, so the game is as it was.",
              command->place ? command->place : bs_path_name(command->writes.at[0]), command->words.at[0],
              own ? " " : "", own ? command->words.at[1] : "");
}
