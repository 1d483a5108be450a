// Any bytes, as 6809 source, and then as a Vectrex cartridge.
#include "asm/vectrex/dialect.h"
#include "fuzz.h"
#include "machines/vectrex/rules.h"

static void check(void *context, const bs_via_access *access) {
    bs_vectrex_check(context, access);
}

static void run(const bs_buffer *image) {
    bs_vectrex_console *console = bs_vectrex_console_new();
    bs_vectrex_checker checker =
        bs_vectrex_checker_new(&bs_vectrex_profiles[VECTREX_STANDARD], VECTREX_USUAL_RAMP);
    console->on_via = check;
    console->context = &checker;
    memcpy(console->cartridge, bs_buffer_text(image), BS_MIN(image->size, sizeof console->cartridge));
    while (console->cpu.cycles < 3000)
        bs_vectrex_step(console);
    bs_vectrex_settle(console);
    bs_ay_run(&console->ay, 100);
    free(console);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bs_buffer text = {0}, image = {0};
    bs_assembly assembly = {0};
    bs_diagnostics diagnostics = {0};
    bs_buffer_add(&text, data, size);
    run(&text);
    if (bs_tidy_text("fuzz", &text, &diagnostics) &&
        bs_assemble(&bs_vectrex_dialect, &(bs_source){"fuzz", bs_buffer_text(&text), .confined = true},
                    &assembly, &diagnostics) &&
        bs_vectrex_dialect.write_image(&assembly, "fuzz", &image, &diagnostics))
        run(&image);
    bs_assembly_free(&assembly);
    bs_diagnostics_free(&diagnostics);
    bs_buffer_free(&image);
    bs_buffer_free(&text);
    return 0;
}
