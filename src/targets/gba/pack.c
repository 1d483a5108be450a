#include "targets/gba/pack.h"

#include "base/text.h"
#include "machines/gba/cartridge.h"
#include "machines/gba/hardware.h"

#include <ctype.h>

const bs_option bs_gba_pack_options[] = {
    {"logo-from", "ROM", "copy the header's logo, which a console needs, from your own cartridge"},
    {0},
};

static bool copy_logo(bs_buffer *image, const char *from, const char *to, bs_diagnostics *diagnostics) {
    bs_buffer donor = {0};
    if (bs_same_file(from, to))
        return bs_bad_usage(diagnostics, "%s: is an input, and would be overwritten. Name another output.",
                            from);
    bool good = bs_read_file(from, GBA_ROM_BYTES, &donor, diagnostics);
    if (good && (!bs_gba_is_cartridge(&donor) || !bs_gba_has_logo(&donor)))
        good = bs_bad_input(diagnostics, "%s: %s. Give --logo-from a .gba file that a console starts.", from,
                            bs_gba_is_cartridge(&donor) ? "its logo is blank"
                                                        : "not a Game Boy Advance cartridge");
    if (good)
        memcpy(image->data + GBA_LOGO_AT, donor.data + GBA_LOGO_AT, GBA_LOGO_BYTES);
    bs_buffer_free(&donor);
    return good;
}

bool bs_gba_fix_header(bs_buffer *image, const char *path, const bs_settings *settings,
                       bs_diagnostics *diagnostics) {
    uint8_t *header = image->data;
    if (!header[GBA_TITLE_AT]) {
        char *file = bs_path_with_extension(bs_path_name(path), ""), *title = bs_symbol_from(file);
        for (int i = 0; i < GBA_TITLE_BYTES && title[i]; i++)
            header[GBA_TITLE_AT + i] = (uint8_t)toupper(title[i]);
        free(title);
        free(file);
    }
    header[GBA_FIXED_AT] = GBA_FIXED;
    unsigned sum = 0x19;
    for (int i = GBA_TITLE_AT; i < GBA_CHECKSUM_AT; i++)
        sum += header[i];
    header[GBA_CHECKSUM_AT] = (uint8_t)-sum;
    const char *logo = bs_setting(settings, "logo-from");
    return !logo || copy_logo(image, logo, path, diagnostics);
}

bool bs_gba_pack(const bs_strings *parts, const bs_settings *settings, bs_files *files,
                 bs_diagnostics *diagnostics) {
    const char *output = bs_setting(settings, "output");
    if (parts->count != 1)
        return bs_bad_usage(diagnostics,
                            "a cartridge is made of one binary, as `objcopy -O binary` writes it.");
    bs_buffer *image = bs_files_add(files, output);
    if (!bs_read_file(parts->at[0], GBA_ROM_BYTES, image, diagnostics))
        return false;
    if (!bs_gba_is_cartridge(image))
        return bs_bad_input(
            diagnostics,
            "%s: does not begin with a branch and room for the header. Give what `objcopy -O binary` "
            "makes of a program with a GBA's start-up code.",
            parts->at[0]);
    return bs_gba_fix_header(image, output, settings, diagnostics);
}
