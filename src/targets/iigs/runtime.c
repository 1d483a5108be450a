#include "targets/iigs/runtime.h"

#include "targets/iigs/clip.h"
#include "targets/iigs/scene.h"
#include "targets/iigs/standalone.h"

#define TO_BANK_1                                                                                            \
    "  sep #$20\n"                                                                                           \
    "  lda >$E1C068 ; the state register\n"                                                                  \
    "  ora #$30 ; stack and direct page go to bank $01\n"                                                    \
    "  sta >$E1C068\n"                                                                                       \
    "  rep #$21\n"

#define TO_BANK_0                                                                                            \
    "  sep #$20\n"                                                                                           \
    "  lda >$E1C068\n"                                                                                       \
    "  and #$CF ; stack and direct page go back to bank $00\n"                                               \
    "  sta >$E1C068\n"                                                                                       \
    "  rep #$21\n"

// PHB then a 16-bit pull takes one byte off the stack without a change of width.
#define TAKE_RETURN_ADDRESS                                                                                  \
    "  plx ; take the return address into X and Y\n"                                                         \
    "  phb\n"                                                                                                \
    "  ply\n"

static void write_batch(const iigs_options *options, bs_w65_code *code) {
    int stack = bs_iigs_batch_stack(options), saved_stack = IIGS_BANK + stack + 1;
    bs_w65_write(code,
                 "; Starts a batch. The stack moves to the work page, and interrupts wait.\n"
                 "blit_begin::\n" TAKE_RETURN_ADDRESS "  php\n"
                 "  sei\n"
                 "  cld\n"
                 "  phd\n"
                 "  phb\n"
                 "  tsc\n"
                 "  sta >%d ; the caller's stack\n" TO_BANK_1 "  lda #%d\n"
                 "  tcs\n"
                 "  phy ; the return address, on the new stack\n"
                 "  plb\n"
                 "  phx\n"
                 "  pea |$0101 ; the screen's bank\n"
                 "  plb\n"
                 "  plb\n"
                 "  rtl\n;",
                 saved_stack, stack);
    bs_w65_write(code,
                 "; Ends a batch, giving back S, D, the data bank and the interrupt flag.\n"
                 "blit_end::\n" TAKE_RETURN_ADDRESS TO_BANK_0 "  lda >%d\n"
                 "  tcs\n"
                 "  plb\n"
                 "  pld\n"
                 "  plp\n"
                 "  tya\n"
                 "  xba\n"
                 "  sep #$20\n"
                 "  pha\n"
                 "  rep #$20\n"
                 "  phx\n"
                 "  rtl\n;",
                 saved_stack);
    bs_w65_write(code,
                 "; Serves waiting interrupts in the middle of a batch. Keeps X and Y.\n"
                 "blit_breathe::\n" TO_BANK_0 "  lda >%d\n"
                 "  tcs\n"
                 "  cli\n"
                 "  nop\n"
                 "  sei\n" TO_BANK_1 "  lda #%d\n"
                 "  tcs\n"
                 "  rtl",
                 saved_stack, stack - 3);
}

void bs_iigs_write_runtime(const iigs_build *build, bs_w65_code *code) {
    const iigs_options *options = &build->options;
    write_batch(options, code);
    if (build->raster.options.styles[BS_CLIPPED] || build->raster.options.styles[BS_BY_ROWS]) {
        bs_w65_write(code, ";");
        bs_iigs_write_clip_window(code);
    }
    if (options->scene)
        bs_iigs_write_scene_walker(code, options->work_page);
    if (bs_setting(build->raster.request->settings, "clip"))
        bs_iigs_write_clip_walker(code, options->work_page);
}

void bs_iigs_wrap(const iigs_build *build, const bs_w65_code *body, bool moves_stack, bs_w65_code *code) {
    if (build->options.mr_sprite) {
        bs_iigs_wrap_standalone(build, body, code);
        return;
    }
    bs_w65_append(code, body, 0, body->lines.count);
    if (moves_stack)
        bs_w65_write(code, "lda #%d ; back to the batch's stack\n tcs",
                     bs_iigs_batch_stack(&build->options) - 3);
    bs_w65_op(code, W65_RTL, W65_IMP, 0);
}

static void describe_batch(const iigs_build *build, bs_w65_code *code) {
    const iigs_options *options = &build->options;
    bs_w65_write(code,
                 ";         jsl blit_begin\n"
                 ";         lda #$2000+160*y+x/2      ; where the origin goes\n"
                 ";         clc\n"
                 ";         jsl %s\n"
                 ";         jsl blit_end\n;\n"
                 "; A routine changes A, X, Y and D. Push nothing across a call.\n"
                 "; A batch uses $01/%04X-%04X. NAME_KIND_any picks a routine by X = %s.",
                 build->raster.routines.count ? build->raster.routines.at->name : "a routine",
                 (unsigned)options->work_page, (unsigned)options->work_page + 0xFF,
                 !build->raster.options.aligned ? "4 * frame + 2 * (x & 1)" : "2 * frame");
    if (build->raster.options.actions[BS_SAVE])
        bs_w65_note(code, "save, putback: Y = a buffer of NAME_save_bytes in bank $01.");
    if (build->options.scene)
        bs_w65_note(code, "draw, rows and clip need the data bank $E1. restore copies from bank $01.");
    if (build->raster.options.styles[BS_CLIPPED])
        bs_w65_note(
            code, "clip: A = x >> 1 and Y = y, both signed. The buffer's address goes in blit_clip_buffer.");
    if (build->raster.options.styles[BS_BY_ROWS])
        bs_w65_note(code, "rows: as a whole routine, with Y = y (signed).");
}

static void describe_maps(const iigs_build *build, bs_w65_code *code) {
    const char *name = build->raster.art.maps.at->name;
    bs_w65_write(code,
                 ";         jsl blit_begin\n"
                 ";         jsl %s_reset\n"
                 ";         ldx #0                    ; the camera\n"
                 ";         ldy #0\n"
                 ";         jsl %s_draw\n"
                 ";         lda #0                    ; the first --scroll\n"
                 ";         jsl %s_scroll\n"
                 ";         jsl blit_end\n;\n"
                 "; A routine changes A, X, Y and D. The code must be in RAM: it keeps the map's state.\n"
                 "; A batch uses $01/%04X-%04X.",
                 name, name, name, (unsigned)build->options.work_page,
                 (unsigned)build->options.work_page + 0xFF);
}

void bs_iigs_write_heading(const iigs_build *build, bs_w65_code *code) {
    bs_w65_note(code,
                "Compiled by Blitsmith for the Apple IIGS. Use it freely; change the art, not this file.");
    bs_w65_write(code, ";\n; Keep this code in bank $02 or above, and the screen shadowed from bank $01.");
    if (build->raster.art.maps.count) {
        bs_w65_write(code, "; Call with 16-bit registers.\n;");
        describe_maps(build, code);
        return;
    }
    bs_w65_write(code, "; Call with 16-bit registers. Routines named _odd are for an odd x.\n;");
    if (build->options.mr_sprite)
        bs_w65_write(code,
                     "; As with Mr Sprite: JSL with Y = the screen address. Interrupts are on afterwards.\n"
                     "; NAME_KIND_any picks a routine by A = %s.",
                     !build->raster.options.aligned ? "2 * frame + (x & 1)" : "frame");
    else
        describe_batch(build, code);
    if (build->raster.art.background != BS_CLEAR)
        bs_w65_note(code, "The drawing and erasing routines suppose a background of colour %d.",
                    build->raster.art.background);
}
