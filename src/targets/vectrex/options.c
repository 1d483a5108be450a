// The options that only the Vectrex has.
#include "base/text.h"
#include "targets/vectrex/build.h"

#define SYNTAXES "source|binary|as09|as6809"
#define CALLINGS "assembly|gcc6809|cmoc"

const bs_option bs_vx_options[] = {
    {"profile", "NAME", "the beam rules to keep: cautious, standard or fast (standard)"},
    {"ramp", "K", "the console's ramps last K cycles beyond their scale (2)"},
    {"sprite", NULL, "draw at y = A, x = B, not at the centre"},
    {"moved", "CYCLES", "a sprite whose caller called blit_move at most that long before"},
    {"advance", "UNITS", "frames are glyphs, and each leaves the beam this far to the right"},
    {"keep-brightness", NULL, "leave the brightness as the caller set it"},
    {"idle", "NAME:CYCLES*N,...", "call these routines of yours inside long ramps", BS_LIST},
    {"no-runtime", NULL, "leave out the blit_ routines: another file has them"},
    {"syntax", "NAME", "source (lwasm and asm6809), binary (for .bin), as09 (Vide) or as6809"},
    {"calling", "NAME", "assembly, or gcc6809 or cmoc for functions and a C header (gcc6809 for as6809)"},
    {"org", "ADDRESS", "where a binary will be in the cartridge (0x1000)"},
    {0},
};

enum { MOST_IDLE_CALLS = 255, LONGEST_IDLE_CALL = 500, LEAST_FOR_DRAWING = 550 };

static bool read_idle_call(vx_build *build, char *word) {
    const char *name = bs_next_word(&word, ":"), *cost = word ? bs_next_word(&word, "*") : NULL;
    int64_t cycles, count = 1;
    if (!name || !cost || !bs_parse_number(cost, &cycles) ||
        (word && *word && !bs_parse_number(word, &count)) || cycles < VX_RTS || cycles > LONGEST_IDLE_CALL ||
        count < 1 || count > MOST_IDLE_CALLS - (int64_t)build->options.idle_calls.count)
        return false;
    char *symbol = bs_symbol_from(name);
    bool plain = strcmp(symbol, name) == 0;
    free(symbol);
    name = bs_strings_add(&build->strings, "%s", name);
    BS_EACH(const vx_idle_call, call, build->options.idle_calls)
        plain &= strcmp(call->name, name) != 0 || call->cycles == cycles;
    while (count--)
        *BS_APPEND(build->options.idle_calls) = (vx_idle_call){.name = name, .cycles = (int)cycles};
    return plain;
}

static bool read_idle_calls(vx_build *build, bs_diagnostics *diagnostics) {
    const char *text = bs_setting(build->request->settings, "idle");
    if (!text)
        return true;
    char *rest = bs_strings_add(&build->strings, "%s", text);
    bool good = true;
    for (char *word; good && (word = bs_next_word(&rest, ", "));)
        good = read_idle_call(build, word);
    return (good && build->options.idle_calls.count) ||
           bs_bad_usage(diagnostics,
                        "--idle takes up to %d calls such as tick:40,step:90*6, each routine with one "
                        "cost of %d to %d cycles, not \"%s\".",
                        MOST_IDLE_CALLS, VX_RTS, LONGEST_IDLE_CALL, text);
}

static bool check_combination(const bs_request *request, const vx_options *options,
                              bs_diagnostics *diagnostics) {
    if (options->advance &&
        (options->moved || bs_setting(request->settings, "sprite") || options->idle_calls.count))
        return bs_bad_usage(diagnostics,
                            "--advance makes glyphs, which take no --sprite, --moved or --idle.");
    bool from_c = options->calling != VX_FROM_ASSEMBLY;
    if (from_c && (options->syntax == VX_BINARY || options->syntax == VX_AS09))
        return bs_bad_usage(diagnostics,
                            "C links an object module. Give --syntax source or as6809, or drop --calling.");
    if (from_c && options->advance)
        return bs_bad_usage(
            diagnostics,
            "glyphs must follow each other within %d cycles, which C cannot promise. Use --sprite, or "
            "--calling assembly.",
            VX_GLYPH_ALLOWANCE);
    if (from_c && request->output &&
        (bs_is_standard_stream(request->output) ||
         bs_equal_ignoring_case(bs_path_extension(request->output), ".h")))
        return bs_bad_usage(diagnostics,
                            "the header is written beside the output, so give -o a name such as ship.s.");
    if (options->idle_calls.count && request->goal == BS_FOR_SIZE)
        return bs_bad_usage(diagnostics, "--idle needs unrolled code. Drop it, or --optimize size.");
    if (options->syntax == VX_BINARY && (options->idle_calls.count || !options->runtime))
        return bs_bad_usage(
            diagnostics,
            "a binary can call nothing outside itself. Drop --idle and --no-runtime, or write source.");
    if (options->syntax != VX_BINARY && bs_setting(request->settings, "org"))
        return bs_bad_usage(
            diagnostics,
            "--org is for a binary: your assembler places source. Drop it, or pass --syntax binary.");
    return true;
}

bool bs_vx_read_syntax(const bs_settings *settings, vx_options *options, bs_diagnostics *diagnostics) {
    const char *output = bs_setting(settings, "output");
    int syntax = output && bs_equal_ignoring_case(bs_path_extension(output), ".bin") ? VX_BINARY : VX_SOURCE;
    int calling = VX_FROM_ASSEMBLY;
    bool good = bs_setting_choice(settings, "syntax", SYNTAXES, &syntax, diagnostics) &&
                bs_setting_choice(settings, "calling", CALLINGS, &calling, diagnostics);
    if (syntax == VX_AS6809 && !bs_setting(settings, "calling"))
        calling = VX_FROM_GCC;
    if (syntax == VX_SOURCE && calling == VX_FROM_GCC && !bs_setting(settings, "syntax"))
        syntax = VX_AS6809;
    options->syntax = (vx_syntax)syntax;
    options->calling = (vx_calling)calling;
    return good;
}

bool bs_vx_read_options(vx_build *build, bs_diagnostics *diagnostics) {
    const bs_request *request = build->request;
    const bs_settings *settings = request->settings;
    vx_options *options = &build->options;
    *options = (vx_options){.profile = VECTREX_STANDARD,
                            .ramp = VECTREX_USUAL_RAMP,
                            .runtime = !bs_setting(settings, "no-runtime"),
                            .origin = 0x1000};
    bool good =
        bs_setting_choice(settings, "profile", VECTREX_PROFILE_NAMES, &options->profile, diagnostics) &&
        bs_setting_number(settings, "ramp", 0, VECTREX_LONGEST_RAMP, &options->ramp, diagnostics) &&
        bs_setting_number(settings, "moved", VX_QUICKEST_CALL,
                          bs_vectrex_profiles[options->profile].zero_interval - LEAST_FOR_DRAWING,
                          &options->moved, diagnostics) &&
        bs_setting_number(settings, "advance", 1, 64, &options->advance, diagnostics) &&
        bs_vx_read_syntax(settings, options, diagnostics) &&
        bs_setting_number(settings, "org", 0, VECTREX_CARTRIDGE_BYTES - 1, &options->origin, diagnostics) &&
        read_idle_calls(build, diagnostics);
    options->kind = options->advance                                   ? VX_GLYPH
                    : options->moved || bs_setting(settings, "sprite") ? VX_SPRITE
                                                                       : VX_SCENE;
    options->keeps_brightness = options->moved || bs_setting(settings, "keep-brightness");
    return good && check_combination(request, options, diagnostics);
}
