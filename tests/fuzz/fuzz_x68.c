// Any text, as EASy68K source and as S-records.
#include "asm/easy68k/dialect.h"
#include "asm/srecord.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bs_buffer text = {0}, out = {0};
    bs_assembly assembly = {0}, loaded = {0};
    bs_diagnostics diagnostics = {0};
    bs_buffer_add(&text, data, size);
    if (bs_tidy_text("fuzz", &text, &diagnostics)) {
        bs_source source = {"no folder/fuzz", bs_buffer_text(&text), .confined = true, .keeps_lines = true};
        if (bs_assemble(&bs_easy68k_dialect, &source, &assembly, &diagnostics)) {
            bs_write_listing(&assembly, &out);
            bs_write_srecords(&assembly, &out);
        }
        bs_read_srecords("fuzz", (char *)text.data, &loaded, &diagnostics);
    }
    bs_assembly_free(&assembly);
    bs_assembly_free(&loaded);
    bs_diagnostics_free(&diagnostics);
    bs_buffer_free(&text);
    bs_buffer_free(&out);
    return 0;
}
