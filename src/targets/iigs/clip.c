#include "targets/iigs/clip.h"

#include "targets/raster/routines.h"

void bs_iigs_write_clip_window(bs_w65_code *code) {
    static const struct {
        const char *name, *comment;
        int value;
    } edges[] = {
        {"blit_clip_left", "the first byte of a row", 0},
        {"blit_clip_top", "the first row", 0},
        {"blit_clip_right", "just past the last byte", IIGS_ROW_BYTES},
        {"blit_clip_bottom", "just past the last row", IIGS_HEIGHT},
    };
    bs_w65_note(code, "The clip window. Change these words to keep sprites off a status bar.");
    for (size_t i = 0; i < BS_COUNT(edges); i++) {
        bs_w65_label(code, W65_LINE_EXPORT, edges[i].name);
        bs_w65_word(code, NULL, edges[i].value);
        bs_w65_comment(code, "%s", edges[i].comment);
    }
}

// The walker's variables in the work page. Each pair is across, then down.
#define POSITION "$00"
#define POSITION_DOWN "$02"
#define SIZE "$04"
#define SIZE_DOWN "$06"
#define START "$08"
#define START_DOWN "$0A"
#define SHOWN "$0C"
#define SHOWN_DOWN "$0E"
#define HIDDEN "$10"
#define HIDDEN_DOWN "$12"
#define ACTION "$14"
#define COLOUR "$16"
#define OTHER_STEP "$18"
#define MASK "$1A"
#define MASK_BANK "$1C"
#define PIXELS "$1E"
#define PIXELS_BANK "$20"
#define SCREEN "$22"
#define SCREEN_BANK "$24"
#define OTHER "$26"
#define OTHER_BANK "$28"

// A shape is this header, then a mask byte and a pixel byte for each byte of the frame's smallest box.
// The walker reads it by the return address of a JSL, which lies one byte before.
enum { SHAPE_HEADER = 16 };

static const char walker_window[] =
    "; Cuts one axis (X = 0 or 2) to the window. Carry clear: nothing shows.\n"
    "blit_clip_axis: txy\n"
    "  iny\n"
    "  lda [" MASK "],y ; the box's offset from the origin\n"
    "  clc\n"
    "  adc <" POSITION ",x\n"
    "  sta <" POSITION ",x\n"
    "  bmi blit_clip_before\n"
    "  cmp >blit_clip_left,x\n"
    "  bcs blit_clip_starts\n"
    "blit_clip_before: lda >blit_clip_left,x\n"
    "blit_clip_starts: sta <" START ",x\n"
    "  sec\n"
    "  sbc <" POSITION ",x\n"
    "  sta <" HIDDEN ",x\n"
    "  lda <" POSITION ",x\n"
    "  clc\n"
    "  adc <" SIZE ",x\n"
    "  bmi blit_clip_unseen\n"
    "  cmp >blit_clip_right,x\n"
    "  bcc blit_clip_ends\n"
    "  lda >blit_clip_right,x\n"
    "blit_clip_ends: sec\n"
    "  sbc <" START ",x\n"
    "  sta <" SHOWN ",x\n"
    "  bne blit_clip_cut\n"
    "blit_clip_unseen: clc\n"
    "blit_clip_cut: rts\n";

static const char walker_setup[] = "  sta <" POSITION "\n"
                                   "  sty <" POSITION_DOWN "\n"
                                   "  stx <" ACTION "\n"
                                   "  pla ; the shape's address\n"
                                   "  sta <" MASK "\n"
                                   "  phb\n"
                                   "  pla\n"
                                   "  sta <" SCREEN_BANK " ; the data bank is the screen's\n"
                                   "  xba\n"
                                   "  sta <" MASK_BANK "\n"
                                   "  sta <" PIXELS_BANK "\n"
                                   "  ldy #5\n"
                                   "  lda [" MASK "],y\n"
                                   "  sta <" SIZE "\n"
                                   "  ldy #7\n"
                                   "  lda [" MASK "],y\n"
                                   "  sta <" SIZE_DOWN "\n"
                                   "  ldx #0\n"
                                   "  jsr |blit_clip_axis\n"
                                   "  ldx #2\n"
                                   "  bcc blit_clip_none\n"
                                   "  jsr |blit_clip_axis\n"
                                   "  bcs blit_clip_seen\n"
                                   "blit_clip_none: rtl\n"
                                   "blit_clip_seen: lda <" START_DOWN " ; 160 bytes a row\n"
                                   "  asl\n  asl\n"
                                   "  adc <" START_DOWN "\n"
                                   "  asl\n  asl\n  asl\n  asl\n  asl\n"
                                   "  adc <" START "\n"
                                   "  tax\n"
                                   "  adc #$2000\n"
                                   "  sta <" SCREEN "\n"
                                   "  txa\n"
                                   "  ldy #13 ; the background to restore from\n"
                                   "  adc [" MASK "],y\n"
                                   "  sta <" OTHER "\n"
                                   "  ldy #15\n"
                                   "  lda [" MASK "],y\n"
                                   "  sta <" OTHER_BANK "\n"
                                   "  lda #160\n"
                                   "  sta <" OTHER_STEP "\n"
                                   "  ldy #11\n"
                                   "  lda [" MASK "],y\n"
                                   "  sta <" COLOUR "\n"
                                   "  lda <" HIDDEN " ; pass over what is hidden\n"
                                   "  ldx <" HIDDEN_DOWN "\n"
                                   "  beq blit_clip_passed\n"
                                   "blit_clip_pass: adc <" SIZE "\n"
                                   "  dex\n"
                                   "  bne blit_clip_pass\n"
                                   "blit_clip_passed: ldx <" ACTION "\n"
                                   "  cpx #8 ; saving, or putting back?\n"
                                   "  bcc blit_clip_point\n"
                                   "  tay\n"
                                   "  clc\n"
                                   "  adc >blit_clip_buffer\n"
                                   "  sta <" OTHER "\n"
                                   "  lda <" SCREEN_BANK "\n"
                                   "  sta <" OTHER_BANK "\n"
                                   "  lda <" SIZE "\n"
                                   "  sta <" OTHER_STEP "\n"
                                   "  tya\n"
                                   "blit_clip_point: adc #17 ; and over the header\n"
                                   "  adc <" MASK "\n"
                                   "  pha\n"
                                   "  ldy #9 ; the pixels lie this far beyond the mask\n"
                                   "  adc [" MASK "],y\n"
                                   "  sta <" PIXELS "\n"
                                   "  pla\n"
                                   "  sta <" MASK "\n";

static const char walker_rows[] = "blit_clip_row: ldy <" SHOWN " ; words from the right\n"
                                  "  dey\n"
                                  "  dey\n"
                                  "  bmi blit_clip_odd\n"
                                  "  jsr (blit_clip_loops,x)\n"
                                  "  iny\n"
                                  "  bne blit_clip_next\n"
                                  "blit_clip_odd: sep #$20 ; one byte is left\n"
                                  "  ldy #0\n"
                                  "  jsr (blit_clip_loops,x)\n"
                                  "  rep #$20\n"
                                  "blit_clip_next: clc\n"
                                  "  lda <" SCREEN "\n  adc #160\n  sta <" SCREEN "\n"
                                  "  lda <" MASK "\n  adc <" SIZE "\n  sta <" MASK "\n"
                                  "  lda <" PIXELS "\n  adc <" SIZE "\n  sta <" PIXELS "\n"
                                  "  lda <" OTHER "\n  adc <" OTHER_STEP "\n  sta <" OTHER "\n"
                                  "  dec <" SHOWN_DOWN "\n"
                                  "  bne blit_clip_row\n"
                                  "  rtl\n";

// None has an immediate operand, so each serves for words and for bytes. Files of any release may share one
// walker, so each keeps its place in this list. The walker knows that those from 4 on take a buffer.
static const struct {
    bs_action action;
    const char *code;
} walker_loops[] = {
    {BS_DRAW, "lda [" SCREEN "],y\n and [" MASK "],y\n ora [" PIXELS "],y\n sta [" SCREEN "],y"},
    {BS_OR, "lda [" SCREEN "],y\n ora [" PIXELS "],y\n sta [" SCREEN "],y"},
    {BS_ERASE,
     "lda [" SCREEN "],y\n eor <" COLOUR "\n and [" MASK "],y\n eor <" COLOUR "\n sta [" SCREEN "],y"},
    {BS_RESTORE, "lda [" OTHER "],y\n sta [" SCREEN "],y"},
    {BS_SAVE, "lda [" SCREEN "],y\n sta [" OTHER "],y"},
    {BS_PUT_BACK, "lda [" OTHER "],y\n sta [" SCREEN "],y"},
};

void bs_iigs_write_clip_walker(bs_w65_code *code, int work_page) {
    bs_w65_note(code, "Where in bank $01 the clipped routines save to and put back from.");
    bs_w65_label(code, W65_LINE_EXPORT, "blit_clip_buffer");
    bs_w65_word(code, NULL, IIGS_SAVE_AREA);
    bs_w65_write(
        code,
        ";\n; Walks the shape that follows the JSL. A: the byte column, Y: the row, X: twice the action.\n"
        "blit_clip:: pea |%d ; variables go in the work page\n pld",
        work_page);
    bs_w65_write(code, "%s%s;\n%s;\nblit_clip_loops:", walker_setup, walker_rows, walker_window);
    bs_strings labels = {0};
    for (size_t i = 0; i < BS_COUNT(walker_loops); i++) {
        const char *kind = bs_actions[walker_loops[i].action].kinds[BS_WHOLE];
        bs_w65_word(code, bs_strings_add(&labels, "blit_clip_%s", kind), 0);
    }
    for (size_t i = 0; i < labels.count; i++)
        bs_w65_write(code, "%s: %s\n dey\n dey\n bpl %s\n rts", labels.at[i], walker_loops[i].code,
                     labels.at[i]);
    bs_strings_free(&labels);
}

static void write_shape(const iigs_build *build, const bs_frame *frame, const iigs_plan *plan,
                        bs_w65_code *code) {
    bs_box part = bs_iigs_smallest_box(plan);
    int width = bs_box_width(part);
    int area = width * bs_box_height(part);
    const struct {
        int value;
        const char *comment;
    } header[SHAPE_HEADER / 2] = {
        {part.left - (plan->origin - frame->origin_y * IIGS_ROW_BYTES), "from the origin: bytes across"},
        {part.top - frame->origin_y, "rows down"},
        {width, "width"},
        {bs_box_height(part), "height"},
        {area, "bytes of mask, and of pixels"},
        {BS_MAX(build->raster.art.erase, 0) * 0x1111, "the colour that erases"},
        {build->options.restore & 0xFFFF, "the background's address"},
        {build->options.restore >> 16, "and bank"},
    };
    for (size_t i = 0; i < BS_COUNT(header); i++) {
        bs_w65_word(code, NULL, header[i].value);
        bs_w65_comment(code, "%s", header[i].comment);
    }
    uint8_t *data = bs_alloc((size_t)area, 2);
    for (int i = 0; i < area; i++) {
        const iigs_cell *cell = bs_iigs_cell(plan, part.top + i / width, part.left + i % width);
        data[i] = cell->keep;
        data[area + i] = cell->value;
    }
    bs_w65_bytes(code, data, (size_t)area);
    bs_w65_bytes(code, data + area, (size_t)area);
    free(data);
}

// Every action walks the same shape, which is the plan for drawing.
static iigs_plan shape_of(const iigs_build *build, bs_raster_routine routine) {
    routine.action = BS_DRAW;
    bs_raster_job job = bs_job_of(&build->raster, &routine);
    iigs_plan plan = bs_iigs_plan(&job, NULL);
    bs_raster_job_free(&job);
    return plan;
}

// The shape follows the first of the frame's clipped routines, and the others jump to it.
void bs_iigs_write_clipped(const iigs_build *build, const bs_raster_routine *routine) {
    iigs_code *own = routine->code;
    int loop = 0;
    bool is_first = true;
    for (; walker_loops[loop].action != routine->action; loop++)
        is_first &= !build->raster.options.actions[walker_loops[loop].action];
    char *label = bs_name_routine(&build->raster, routine, "shape");
    iigs_plan shape = shape_of(build, *routine);
    bs_box part = bs_iigs_smallest_box(&shape);
    if (bs_actions[routine->action].takes_buffer)
        own->saved_bytes = (size_t)bs_box_width(part) * (size_t)bs_box_height(part);
    bs_w65_write(&own->code, "ldx #%d", 2 * loop);
    if (is_first) {
        bs_w65_write(&own->code, "%s:: jsl >blit_clip", label);
        write_shape(build, routine->frame, &shape, &own->code);
    } else {
        bs_w65_write(&own->code, "jml >%s", label);
    }
    free(shape.cells);
    free(label);
}
