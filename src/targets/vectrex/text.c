// The output as one source, and its assembly.
#include "base/text.h"
#include "asm/vectrex/dialect.h"
#include "targets/vectrex/calls.h"
#include "targets/vectrex/routine.h"
#include "targets/vectrex/syntax.h"

static void add_code(vx_code *to, const vx_code *code) {
    bs_buffer_printf(&to->text, "%s", bs_buffer_text(&code->text));
    to->bytes += code->bytes;
}

static void write_heading(const vx_build *build, vx_code *code) {
    static const char *const ways[] = {
        "Each _draw routine draws about the centre of the screen.",
        "Each _draw routine draws at y = A, x = B, from -127 to 127, with y upwards.",
        "Call _begin with y = A, x = B, then up to _run glyphs, then blit_zero."};
    const vx_options *options = &build->options;
    bs_vx_remark(code,
                 "Made by Blitsmith for the Vectrex, under the %s beam rules, for ramps of scale + %d.\n"
                 "Call blit_begin first, and blit_end before the BIOS draws again. Keep interrupts off.\n%s",
                 bs_vectrex_profiles[options->profile].name, options->ramp, ways[options->kind]);
    if (options->moved)
        bs_vx_remark(code, "Call blit_move with that position at most %d cycles before.", options->moved);
    bs_vx_remark(code, "Routines change A, B, X, U and CC. Their timing is counted, so edit nothing.");
    if (!options->runtime)
        bs_vx_remark(code,
                     "The blit_ routines are in another file, made with the same --profile and --ramp.");
}

static const vx_version *version_of(const vx_routine *routine) {
    return &(routine->alias ? routine->alias : routine)->version;
}

int bs_vx_font_brightness(const bs_drawing *drawing) {
    int brightness = 0;
    BS_EACH(const bs_strokes, frame, drawing->frames)
        BS_EACH(const bs_stroke, stroke, *frame)
            brightness = BS_MAX(brightness, stroke->brightness);
    return brightness;
}

static bool write_font_start(const vx_build *build, const vx_routine *glyphs, vx_code *code,
                             bs_diagnostics *diagnostics) {
    const bs_drawing *drawing = glyphs->drawing;
    const vx_mover *mover = &build->runtime.movers[build->runtime.mover_count - 1];
    bool lit = !build->options.keeps_brightness;
    int slowest = 0, lead = bs_vx_glyph_lead(build);
    for (size_t i = 0; i < drawing->frames.count; i++)
        slowest = BS_MAX(slowest, version_of(&glyphs[i])->code.clock);
    int room = bs_vectrex_profiles[build->options.profile].zero_interval - mover->since_zero - lead -
               VX_GLYPH_ALLOWANCE - build->runtime.zero_cycles,
        run = BS_MIN(VX_LONGEST_RUN, room / (slowest + VX_QUICKEST_CALL + VX_GLYPH_ALLOWANCE));
    bs_vx_equate(code, run, "%s_run", drawing->name);
    bs_vx_equate(code, build->options.advance, "%s_advance", drawing->name);
    bs_vx_label(code, "%s_begin", drawing->name);
    if (lit)
        bs_vx_op(code, 3, 3, "ldx #$05%02X brightness", bs_vx_font_brightness(drawing));
    bs_vx_op(code, 0, 3, "jsr >%s%s", mover->name, lit ? "_lit" : "");
    bs_vx_pause(code, lead - VX_HANDOVER);
    bs_vx_op(code, VX_RTS, 1, "rts");
    return run > 0 ||
           bs_bad_input(
               diagnostics,
               "%s: a glyph takes %d cycles, and must fit between two zeros. Simplify it, or use --sprite.",
               drawing->source, slowest);
}

static bool write_drawing(const vx_build *build, const vx_routine *routines, vx_code *code,
                          bs_diagnostics *diagnostics) {
    const bs_drawing *drawing = routines->drawing;
    bs_bounds extent = bs_vx_extent(drawing);
    char *source = bs_printable(bs_path_name(drawing->source));
    bs_vx_remark(code, "\n==== %s ====", source);
    free(source);
    bs_vx_equate(code, (int)floor(extent.left), "%s_left", drawing->name);
    bs_vx_equate(code, (int)floor(extent.bottom), "%s_bottom", drawing->name);
    bs_vx_equate(code, (int)ceil(extent.right), "%s_right", drawing->name);
    bs_vx_equate(code, (int)ceil(extent.top), "%s_top", drawing->name);
    bs_vx_equate(code, (int)drawing->frames.count, "%s_frames", drawing->name);
    if (build->options.kind == VX_GLYPH && !write_font_start(build, routines, code, diagnostics))
        return false;
    bs_vx_label(code, "%s_table", drawing->name);
    for (size_t i = 0; i < drawing->frames.count; i++)
        bs_vx_op(code, 0, 2, "fdb %s", routines[i].name);
    for (const vx_routine *routine = routines; routine < routines + drawing->frames.count; routine++) {
        if (routine->alias) {
            bs_vx_label(code, "\n%-23s equ     %s", routine->name, routine->alias->name);
            continue;
        }
        bs_vx_label(code, "\n%s", routine->name);
        add_code(code, &routine->version.code);
        if (routine->version.idle_calls_left)
            bs_warn(diagnostics,
                    "%s: %d of the --idle calls found no ramp long enough in %s, and run at its end.",
                    drawing->source, routine->version.idle_calls_left, routine->name);
    }
    return true;
}

// A module cannot take constants from another.
static bool has_names(const vx_options *options) {
    return options->runtime || vx_is_module(options);
}

static void write_functions(const vx_build *build, vx_code *code) {
    vx_functions functions = bs_vx_list_functions(build, build->options.runtime);
    if (functions.count)
        bs_vx_remark(code, "\n==== For C, which the header describes ====");
    BS_EACH(const vx_function, function, functions)
        bs_vx_write_function(build, function, code);
    free(functions.at);
}

bool bs_vx_write_text(vx_build *build, bs_diagnostics *diagnostics) {
    vx_code *code = &build->text;
    write_heading(build, code);
    if (has_names(&build->options))
        bs_vx_write_names(code);
    if (build->options.runtime)
        add_code(code, &build->runtime.code);
    BS_EACH(const vx_routine, routine, build->routines)
        if (!routine->frame && !write_drawing(build, routine, code, diagnostics))
            return false;
    add_code(code, &build->tables);
    write_functions(build, code);
    return true;
}

// Each takes its stated cycles, and spoils as many registers as it can in them.
static void write_stand_ins(const vx_build *build, vx_code *code) {
    BS_EACH(const vx_idle_call, call, build->options.idle_calls) {
        const vx_idle_call *first = build->options.idle_calls.at;
        while (strcmp(first->name, call->name) != 0)
            first++;
        if (first != call)
            continue;
        int left = call->cycles - VX_RTS;
        bs_vx_label(code, "%s", call->name);
        for (const char *reg = "dxu"; *reg && left >= 3 && left != 4; reg++, left -= 3)
            bs_vx_op(code, 3, 3, "ld%c #$5AA5", *reg);
        bs_vx_pause(code, left);
        bs_vx_op(code, VX_RTS, 1, "rts");
    }
}

bool bs_vx_assemble(const vx_build *build, const char *head, bs_assembly *assembly, bs_buffer *image,
                    bs_diagnostics *diagnostics) {
    vx_code whole = {0};
    bs_buffer_printf(&whole.text, "%s", head);
    if (!has_names(&build->options))
        bs_vx_write_names(&whole);
    bool as09 = build->options.syntax == VX_AS09;
    if (as09)
        bs_vx_spell_as09(bs_buffer_text(&build->text.text), &whole.text);
    else
        add_code(&whole, &build->text);
    if (!build->options.runtime)
        add_code(&whole, &build->runtime.code);
    write_stand_ins(build, &whole);
    bs_diagnostics own = {0};
    bs_source source = {.path = "output", .text = bs_buffer_text(&whole.text)};
    bool good = bs_assemble(as09 ? &bs_as09_dialect : &bs_vectrex_dialect, &source, assembly, &own) &&
                bs_vectrex_dialect.write_image(assembly, source.path, image, &own);
    if (!good)
        bs_report(diagnostics, BS_BAD_INPUT,
                  "%s: the names of files, groups and --idle routines must give different symbols. %s",
                  build->art.drawings.at->source, own.error);
    bs_diagnostics_free(&own);
    bs_buffer_free(&whole.text);
    return good;
}
