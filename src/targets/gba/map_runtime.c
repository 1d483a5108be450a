// Each routine has its level's NAME_map in r12.
#include "targets/gba/map_runtime.h"

#include "asm/arm_text.h"

const gba_map_function bs_gba_map_functions[] = {
    {"reset", "void", "void"},
    {"place", "void", "int x, int y"},
    {"look", "void", "int x, int y"},
    {"draw", "void", "int x, int y"},
    {"restore", "void", "int x, int y, int width, int height"},
    {"scroll", "void", "int number"},
    {"refresh", "void", "void"},
    {"set_cell", "void", "int column, int row, int cell"},
    {"get_cell", "int", "int column, int row"},
    {"animate", "int", "int ticks"},
    {"draw_begin", "void", "int x, int y"},
    {"scroll_begin", "void", "int number"},
    {"scroll_rows", "int", "int row"},
    {0},
};

// ---- Drawing ----

// The words that the walk keeps on the stack.
enum { STATE, STOP, BOTTOM, NEXT_TOP, FIRST_X, ROW_GRID, ROW_SCREEN, ROW_PIXELS, LINES, RETURN, LOCALS };

// The rectangle is r0 to r3, in the map: left, top, and just past right and bottom. It stops after the row of
// cells that reaches r4. r5 and r6 are PATCHES and THRESHOLD. It keeps only r12, and gives in r0 the top of
// the next row of cells.
//
// Along a row: r4 is in the grid, r7 is the cell's x, r8 the right edge, r9 a cell's width, r11 the left
// edge, and r10 the last x at which a cell is whole, or -1 if the row is cut.
static const char walk[] =
    "        sub     sp, sp, #LOCALS\n"
    "        str     lr, [sp, #RETURN]\n"
    "        str     r12, [sp, #STATE]\n"
    "        str     r3, [sp, #BOTTOM]\n"
    "        str     r4, [sp, #STOP]\n"
    "        mov     r11, r0\n"
    "        mov     r8, r2\n"
    "        ldr     r9, [r12, #CELL_WIDTH]\n"
    "        ldr     r2, [r12, #PER_WIDTH]\n"
    "        mul     r4, r2, r0\n"
    "        mov     r4, r4, lsr #17         @ the first column, or one too many\n"
    "        mul     r7, r4, r9\n"
    "        cmp     r7, r0\n"
    "        subgt   r4, r4, #1\n"
    "        subgt   r7, r7, r9\n"
    "        str     r7, [sp, #FIRST_X]\n"
    "        ldr     r10, [r12, #CELL_HEIGHT]\n"
    "        ldr     r2, [r12, #PER_HEIGHT]\n"
    "        mul     r3, r2, r1\n"
    "        mov     r3, r3, lsr #17         @ likewise the first row\n"
    "        mul     r0, r3, r10\n"
    "        cmp     r0, r1\n"
    "        subgt   r3, r3, #1\n"
    "        subgt   r0, r0, r10\n"
    "        ldr     r2, [r12, #COLUMNS]\n"
    "        mla     r4, r2, r3, r4\n"
    "        ldr     r2, [r12, #GRID]\n"
    "        add     r4, r2, r4, lsl #1\n"
    "row:    str     r4, [sp, #ROW_GRID]     @ r0 is this row's top, and r1 its first line to draw\n"
    "        add     r3, r0, r10\n"
    "        str     r3, [sp, #NEXT_TOP]\n"
    "        ldr     r2, [sp, #BOTTOM]\n"
    "        cmp     r3, r2\n"
    "        movgt   r3, r2\n"
    "        sub     r3, r3, r1\n"
    "        str     r3, [sp, #LINES]\n"
    "        cmp     r3, r10\n"
    "        subeq   r10, r8, r9\n"
    "        mvnne   r10, #0\n"
    "        sub     r0, r1, r0\n"
    "        mul     r2, r9, r0\n"
    "        ldr     r3, [r12, #PIXELS]\n"
    "        add     r3, r3, r2, lsl #PIXEL_SHIFT\n"
    "        str     r3, [sp, #ROW_PIXELS]   @ that line of cell 0\n"
    "        ldmia   r12, {r0, r2, r3, r7}   @ the camera and the view\n"
    "        sub     r1, r1, r2\n"
    "        add     r1, r1, r7\n"
    "        rsb     r1, r1, r1, lsl #4\n"
    "        sub     r0, r3, r0\n"
    "        add     r0, r0, r1, lsl #4\n"
    ".if HAS_SCREEN\n"
    "        ldr     r2, =SCREEN\n"
    "        ldr     r2, [r2]\n"
    ".else\n"
    "        mov     r2, #0x06000000\n"
    ".endif\n"
    "        add     r0, r2, r0, lsl #PIXEL_SHIFT\n"
    "        str     r0, [sp, #ROW_SCREEN]   @ where the map's x of 0 would be\n"
    "        ldr     r7, [sp, #FIRST_X]\n"
    "place:  ldrh    r0, [r4], #2\n"
    "        cmp     r0, r6\n"
    "        bhs     copy\n"
    "        cmp     r5, #0\n"
    "        ldrne   r1, [r5, r4, lsl #1]    @ what the scroll does here\n"
    "        cmpne   r1, #UNCHANGED\n"
    "        bne     changed\n"
    "next:   add     r7, r7, r9\n"
    "        cmp     r7, r8\n"
    "        blt     place\n"
    "        ldr     r12, [sp, #STATE]\n"
    "        ldr     r0, [sp, #NEXT_TOP]\n"
    "        ldr     r2, [sp, #STOP]\n"
    "        cmp     r0, r2\n"
    "        movlt   r1, r0\n"
    "        ldrlt   r10, [r12, #CELL_HEIGHT]\n"
    "        ldrlt   r4, [sp, #ROW_GRID]\n"
    "        ldrlt   r2, [r12, #COLUMNS]\n"
    "        addlt   r4, r4, r2, lsl #1\n"
    "        blt     row\n"
    "        ldr     lr, [sp, #RETURN]\n"
    "        add     sp, sp, #LOCALS\n"
    "        bx      lr\n"
    "changed:\n"
    "        cmp     r1, #COPIED\n"
    "        beq     copy\n"
    "        cmp     r7, r11\n"
    "        cmpge   r10, r7\n"
    "        blt     copy                    @ an edge cuts it\n"
    "        ldr     r0, [sp, #ROW_SCREEN]\n"
    "        add     r0, r0, r7, lsl #PIXEL_SHIFT\n"
    "        push    {r4-r11}\n"
    "        mov     lr, pc\n"
    "        bx      r1                      @ the patch\n"
    "        pop     {r4-r11}\n"
    "        b       next\n";

// The rest of the walk: it copies what shows of the cell in r0.
static const char walk_copy[] =
    "copy:   bic     r0, r0, #FLAGS\n"
    "        ldr     r12, [sp, #STATE]\n"
    "        ldr     r1, [r12, #CELLS]\n"
    "        subs    r1, r0, r1\n"
    "        ldrhs   r0, [r12, #CLOCKS]\n"
    "        ldrhs   r0, [r0, r1, lsl #4]    @ an animation's present cell\n"
    "        ldr     r1, [r12, #CELL_BYTES]\n"
    "        ldr     r2, [sp, #ROW_PIXELS]\n"
    "        mla     r0, r1, r0, r2\n"
    "        subs    r3, r11, r7             @ cut it at the left\n"
    "        movlt   r3, #0\n"
    "        add     r0, r0, r3, lsl #PIXEL_SHIFT\n"
    "        add     r3, r3, r7\n"
    "        add     r2, r7, r9              @ and at the right\n"
    "        cmp     r2, r8\n"
    "        movgt   r2, r8\n"
    "        sub     r2, r2, r3\n"
    "        ldr     r1, [sp, #ROW_SCREEN]\n"
    "        add     r1, r1, r3, lsl #PIXEL_SHIFT\n"
    "        ldr     r3, [sp, #LINES]\n"
    ".if USES_DMA\n"
    "        mov     r12, #0x80000000\n"
    "        orr     r2, r12, r2, lsr #HALFWORD_SHIFT\n"
    "        ldr     r12, =DMA3\n"
    "line:   stmia   r12, {r0-r2}            @ start DMA 3: source, destination, count\n"
    ".else\n"
    "line:   mov     r12, r2, lsl #PIXEL_SHIFT\n"
    "half:   subs    r12, r12, #2\n"
    "        ldrh    lr, [r0, r12]\n"
    "        strh    lr, [r1, r12]\n"
    "        bgt     half\n"
    ".endif\n"
    "        add     r0, r0, r9, lsl #PIXEL_SHIFT\n"
    "        add     r1, r1, #ROW_BYTES\n"
    "        subs    r3, r3, #1\n"
    "        bgt     line\n"
    "        b       next\n";

static const char restore[] =
    "        push    {r4-r11, lr}\n"
    "        add     r2, r2, r0\n"
    "        add     r3, r3, r1\n"
    ".if HALFWORD_SHIFT\n"
    "        cmp     r2, r0                  @ widen it to whole halfwords, unless it is empty\n"
    "        bicgt   r0, r0, #1\n"
    "        addgt   r2, r2, #1\n"
    "        bicgt   r2, r2, #1\n"
    ".endif\n"
    "        ldmia   r12, {r4-r9}            @ the camera, and the view's place and size\n"
    "        subs    r0, r0, r6\n"
    "        movlt   r0, #0\n"
    "        subs    r1, r1, r7\n"
    "        movlt   r1, #0\n"
    "        sub     r2, r2, r6\n"
    "        cmp     r2, r8\n"
    "        movgt   r2, r8\n"
    "        sub     r3, r3, r7\n"
    "        cmp     r3, r9\n"
    "        movgt   r3, r9\n"
    "        cmp     r2, r0\n"
    "        cmpgt   r3, r1                  @ is any of it in the view?\n"
    "        add     r0, r0, r4\n"
    "        add     r1, r1, r5\n"
    "        add     r2, r2, r4\n"
    "        add     r3, r3, r5\n"
    "        mov     r4, r3\n"
    "        mov     r5, #0\n"
    "        mov     r6, #0                  @ copy every place\n"
    "        blgt    blit_map_walk\n"
    "        pop     {r4-r11, lr}\n"
    "        bx      lr\n";

static const char scroll_rows[] =
    "        push    {r4-r11, lr}\n"
    "        ldmia   r12, {r4-r9}            @ the camera, and the view's place and size\n"
    "        add     r2, r4, r8\n"
    "        add     r3, r5, r9\n"
    "        sub     r10, r5, r7             @ from a y of the screen to the map's\n"
    "        add     r1, r0, r10\n"
    "        mov     r0, r4\n"
    "        cmp     r1, r3\n"
    "        movlt   r4, r1\n"
    "        movge   r4, r3\n"
    "        ldr     r1, [r12, #NEXT_ROW]\n"
    "        cmp     r4, r1\n"
    "        ble     done\n"
    "        ldr     r5, [r12, #PATCHES]\n"
    "        ldr     r6, [r12, #THRESHOLD]\n"
    "        bl      blit_map_walk\n"
    "        str     r0, [r12, #NEXT_ROW]\n"
    "done:   ldmia   r12, {r4-r9}\n"
    "        ldr     r0, [r12, #NEXT_ROW]\n"
    "        sub     r0, r0, r5\n"
    "        cmp     r0, r9\n"
    "        addlt   r0, r0, r7              @ the first row of the screen that is not up to date\n"
    "        movge   r0, #160\n"
    "        pop     {r4-r11, lr}\n"
    "        bx      lr\n";

// ---- The camera ----

static const char place[] = "        bic     r0, r0, #ALIGNMENT_MASK\n"
                            "        str     r0, [r12, #VIEW_X]\n"
                            "        str     r1, [r12, #VIEW_Y]\n"
                            "        bx      lr\n";

static const char look[] = "        ldr     r2, [r12, #LAST_X]\n"
                           "        cmp     r0, r2\n"
                           "        movgt   r0, r2\n"
                           "        cmp     r0, #0\n"
                           "        movlt   r0, #0\n"
                           "        bic     r0, r0, #ALIGNMENT_MASK\n"
                           "        ldr     r2, [r12, #LAST_Y]\n"
                           "        cmp     r1, r2\n"
                           "        movgt   r1, r2\n"
                           "        cmp     r1, #0\n"
                           "        movlt   r1, #0\n"
                           "        stmia   r12, {r0, r1}\n"
                           "        bx      lr\n";

static const char draw_begin[] = "        push    {lr}\n"
                                 "        bl      blit_map_look\n"
                                 "        str     r1, [r12, #NEXT_ROW]\n"
                                 "        mov     r0, #0\n"
                                 "        str     r0, [r12, #PATCHES]\n"
                                 "        str     r0, [r12, #THRESHOLD]   @ copy every place\n"
                                 "        pop     {lr}\n"
                                 "        bx      lr\n";

static const char scroll_begin[] =
    "        mov     r1, #0                  @ at the least, a refresh\n"
    "        str     r1, [r12, #PATCHES]\n"
    "        mov     r1, #LIVE\n"
    "        str     r1, [r12, #THRESHOLD]\n"
    "        ldr     r1, [r12, #CAMERA_Y]\n"
    "        str     r1, [r12, #NEXT_ROW]\n"
    "        ldr     r1, [r12, #SCROLL_COUNT]\n"
    "        cmp     r0, r1\n"
    "        bxhs    lr\n"
    "        ldr     r1, [r12, #SCROLLS]\n"
    "        add     r0, r0, r0, lsl #1\n"
    "        add     r1, r1, r0, lsl #2\n"
    "        ldmia   r1, {r0-r2}             @ dx, dy and the table\n"
    "        ldr     r3, [r12, #CAMERA_X]\n"
    "        add     r0, r0, r3\n"
    "        ldr     r3, [r12, #CAMERA_Y]\n"
    "        add     r1, r1, r3\n"
    "        ldr     r3, [r12, #LAST_X]\n"
    "        cmp     r0, r3\n"
    "        ldrls   r3, [r12, #LAST_Y]\n"
    "        cmpls   r1, r3\n"
    "        bxhi    lr                      @ it would leave the map\n"
    "        stmia   r12, {r0, r1}\n"
    "        str     r1, [r12, #NEXT_ROW]\n"
    "        ldr     r3, [r12, #GRID]\n"
    "        sub     r2, r2, r3, lsl #1      @ so that the walk's place in the grid indexes it,\n"
    "        sub     r2, r2, #4              @ even though that has already moved on\n"
    "        str     r2, [r12, #PATCHES]\n"
    "        mov     r1, #SPOILT\n"
    "        str     r1, [r12, #THRESHOLD]\n"
    "        bx      lr\n";

static const char draw[] = "        push    {lr}\n"
                           "        bl      blit_map_draw_begin\n"
                           "        pop     {lr}\n"
                           "        mov     r0, #160\n"
                           "        ldr     pc, =blit_map_scroll_rows\n";

static const char scroll[] = "        push    {lr}\n"
                             "        bl      blit_map_scroll_begin\n"
                             "        pop     {lr}\n"
                             "        mov     r0, #160\n"
                             "        ldr     pc, =blit_map_scroll_rows\n";

static const char refresh[] = "        mvn     r0, #0                  @ no scroll\n"
                              "        b       blit_map_scroll\n";

// ---- Cells ----

static const char reset[] = "        ldr     r0, [r12, #START]\n"
                            "        ldr     r1, [r12, #CLOCKS]\n"
                            "        ldr     r2, [r12, #START_BYTES]\n"
                            "next:   subs    r2, r2, #4\n"
                            "        ldr     r3, [r0, r2]\n"
                            "        str     r3, [r1, r2]\n"
                            "        bgt     next\n"
                            "        bx      lr\n";

static const char get_cell[] = "        ldr     r2, [r12, #COLUMNS]\n"
                               "        ldr     r3, [r12, #ROWS]\n"
                               "        cmp     r0, r2\n"
                               "        cmplo   r1, r3\n"
                               "        mvnhs   r0, #0\n"
                               "        bxhs    lr\n"
                               "        mla     r0, r2, r1, r0\n"
                               "        ldr     r3, [r12, #GRID]\n"
                               "        add     r3, r3, r0, lsl #1      @ set_cell uses this address\n"
                               "        ldrh    r0, [r3]\n"
                               "        bic     r0, r0, #FLAGS\n"
                               "        bx      lr\n";

static const char set_cell[] =
    "        push    {r4-r7, lr}\n"
    "        mov     r4, r0\n"
    "        mov     r5, r1\n"
    "        mov     r6, r2\n"
    "        bl      blit_map_get_cell\n"
    "        cmp     r0, #0\n"
    "        blt     done\n"
    "        ldr     r1, [r12, #CELLS]\n"
    "        ldr     r2, [r12, #ANIMATIONS]\n"
    "        add     r1, r1, r2\n"
    "        cmp     r6, r0\n"
    "        cmpne   r6, r1\n"
    "        bhs     done                    @ it is there already, or is no cell\n"
    "        orr     r6, r6, #LIVE\n"
    "        strh    r6, [r3]\n"
    "        ldr     r0, [r12, #SPOILS_UP]\n"
    "        ldr     r7, [r12, #SPOILS_DOWN]\n"
    "        add     r7, r5, r7\n"
    "        sub     r5, r5, r0\n"
    "row:    ldr     r6, [r12, #SPOILS_LEFT]\n"
    "        sub     r6, r4, r6\n"
    "place:  mov     r0, r6\n"
    "        mov     r1, r5\n"
    "        bl      blit_map_get_cell\n"
    "        cmp     r0, #0\n"
    "        ldrhge  r0, [r3]\n"
    "        orrge   r0, r0, #SPOILT\n"
    "        strhge  r0, [r3]\n"
    "        ldr     r0, [r12, #SPOILS_RIGHT]\n"
    "        add     r0, r4, r0\n"
    "        cmp     r6, r0\n"
    "        add     r6, r6, #1\n"
    "        blt     place\n"
    "        cmp     r5, r7\n"
    "        add     r5, r5, #1\n"
    "        blt     row\n"
    "done:   pop     {r4-r7, lr}\n"
    "        bx      lr\n";

static const char animate[] =
    "        push    {r4-r7}\n"
    "        ldr     r1, [r12, #CLOCKS]\n"
    "        ldr     r2, [r12, #ANIMATIONS]\n"
    "        ldr     r12, [r12, #STEPS]\n"
    "        mov     r7, #0\n"
    "next:   subs    r2, r2, #1\n"
    "        movlt   r0, r7                  @ whether any has taken a step\n"
    "        poplt   {r4-r7}\n"
    "        bxlt    lr\n"
    "        ldmia   r1, {r3-r5}             @ the cell, its ticks left, and the next step\n"
    "        subs    r6, r4, r0\n"
    "        bgt     keep\n"
    "        mov     r7, #1\n"
    "step:   add     r5, r12, r5\n"
    "        ldmia   r5, {r3-r5}\n"
    "        adds    r6, r6, r4\n"
    "        ble     step\n"
    "keep:   mov     r4, r6\n"
    "        stmia   r1, {r3-r5}\n"
    "        add     r1, r1, #STEP_BYTES\n"
    "        b       next\n";

// ---- Putting it together ----

typedef struct {
    const char *name, *source;
    const char *more; // or NULL. C limits the length of a string
} shared_routine;

static void add_routines(gba_build *build, const shared_routine *routines, const bs_arm_constant *constants) {
    bs_strings *strings = &build->raster.strings;
    for (; routines->name; routines++) {
        const char *name = bs_strings_add(strings, "blit_map_%s", routines->name);
        bs_arm_piece *piece = bs_arm_add_piece(&build->program, name, ARM_IN_ROM, "r12 = a level's NAME_map");
        piece->is_local = true;
        const char *source =
            bs_strings_add(strings, "%s%s", routines->source, routines->more ? routines->more : "");
        piece->entry = bs_arm_assemble(&piece->code, source, constants, strings);
    }
}

#define FIELD(name)                                                                                          \
    { #name, 4 * GBA_MAP_##name }
#define LOCAL(name)                                                                                          \
    { #name, 4 * (name) }

void bs_gba_add_map_runtime(gba_build *build, int alignment) {
    static const shared_routine hot[] = {
        {"walk", walk, walk_copy}, {"restore", restore}, {"scroll_rows", scroll_rows}, {0}};
    static const shared_routine cold[] = {{"place", place},
                                          {"look", look},
                                          {"draw_begin", draw_begin},
                                          {"scroll_begin", scroll_begin},
                                          {"draw", draw},
                                          {"scroll", scroll},
                                          {"refresh", refresh},
                                          {"reset", reset},
                                          {"get_cell", get_cell},
                                          {"set_cell", set_cell},
                                          {"animate", animate},
                                          {0}};
    const gba_options *options = &build->options;
    const bs_arm_constant constants[] = {
        FIELD(CAMERA_X),
        FIELD(CAMERA_Y),
        FIELD(VIEW_X),
        FIELD(VIEW_Y),
        FIELD(LAST_X),
        FIELD(LAST_Y),
        FIELD(SCROLL_COUNT),
        FIELD(SCROLLS),
        FIELD(CELL_WIDTH),
        FIELD(CELL_HEIGHT),
        FIELD(PER_WIDTH),
        FIELD(PER_HEIGHT),
        FIELD(COLUMNS),
        FIELD(ROWS),
        FIELD(CELLS),
        FIELD(CELL_BYTES),
        FIELD(PIXELS),
        FIELD(GRID),
        FIELD(CLOCKS),
        FIELD(ANIMATIONS),
        FIELD(STEPS),
        FIELD(START),
        FIELD(START_BYTES),
        FIELD(SPOILS_LEFT),
        FIELD(SPOILS_RIGHT),
        FIELD(SPOILS_UP),
        FIELD(SPOILS_DOWN),
        FIELD(PATCHES),
        FIELD(THRESHOLD),
        FIELD(NEXT_ROW),
        LOCAL(STATE),
        LOCAL(STOP),
        LOCAL(BOTTOM),
        LOCAL(NEXT_TOP),
        LOCAL(FIRST_X),
        LOCAL(ROW_GRID),
        LOCAL(ROW_SCREEN),
        LOCAL(ROW_PIXELS),
        LOCAL(LINES),
        LOCAL(RETURN),
        LOCAL(LOCALS),
        {"SPOILT", GBA_SPOILT},
        {"LIVE", GBA_LIVE},
        {"FLAGS", GBA_SPOILT | GBA_LIVE},
        {"UNCHANGED", GBA_UNCHANGED},
        {"COPIED", GBA_COPIED},
        {"STEP_BYTES", GBA_STEP_BYTES},
        {"PIXEL_SHIFT", options->pixel_bytes - 1},    // from pixels to bytes
        {"HALFWORD_SHIFT", 2 - options->pixel_bytes}, // and to halfwords
        {"ROW_BYTES", GBA_WIDTH * options->pixel_bytes},
        {"ALIGNMENT_MASK", alignment - 1},
        {"HAS_SCREEN", options->screen != NULL},
        {"SCREEN", .symbol = options->screen},
        {"USES_DMA", options->dma},
        {"DMA3", GBA_DMA3},
        {0},
    };
    add_routines(build, cold, constants);
    size_t first = build->program.pieces.count;
    add_routines(build, hot, constants);
    bs_gba_prefer_iwram(build, first);
}

void bs_gba_add_map_functions(gba_build *build, const char *name) {
    bs_strings *strings = &build->raster.strings;
    for (const gba_map_function *each = bs_gba_map_functions; each->name; each++) {
        const char *own = bs_strings_add(strings, "%s_%s", name, each->name);
        const char *comment = bs_strings_add(strings, "%s %s(%s)", each->result, own, each->parameters);
        const bs_arm_constant constants[] = {
            {"MAP", .symbol = bs_strings_add(strings, "%s_map", name)},
            {"SHARED", .symbol = bs_strings_add(strings, "blit_map_%s", each->name)},
            {0}};
        bs_arm_piece *piece = bs_arm_add_piece(&build->program, own, ARM_IN_ROM, comment);
        piece->entry = bs_arm_assemble(&piece->code, "ldr r12, =MAP\nldr pc, =SHARED\n", constants, strings);
    }
}
