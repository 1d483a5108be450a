#include "support/gba.h"

#include "machines/gba/hardware.h"
#include "support/mame.h"
#include "support/support.h"

const bs_picture *save_random_sprite(const char *path, uint64_t seed, int width, int height) {
    static bs_picture sprite;
    bs_picture_free(&sprite);
    sprite = random_sprite(&(bs_random){seed}, width, height);
    save_picture(path, &sprite);
    return &sprite;
}

const bs_picture *save_busy_sprite(const char *path, int width, int height) {
    for (uint64_t seed = 0;; seed++) {
        const bs_picture *sprite = save_random_sprite(path, seed, width, height);
        int count = width * height, holes = 0, changes = 0;
        for (int i = 1; i < count; i++) {
            holes += sprite->pixels[i] < BS_OPAQUE;
            changes += sprite->pixels[i] >= BS_OPAQUE && sprite->pixels[i - 1] >= BS_OPAQUE &&
                       sprite->pixels[i] != sprite->pixels[i - 1];
        }
        if (holes > count / 20 && changes > count / 5)
            return sprite;
    }
}

bs_picture plain_screen(uint32_t rgb) {
    bs_picture screen = bs_picture_new(GBA_WIDTH, GBA_HEIGHT);
    for (size_t i = 0; i < bs_picture_pixels(&screen); i++)
        screen.pixels[i] = BS_OPAQUE | rgb;
    return screen;
}

void paint_frame(bs_picture *screen, const bs_picture *sheet, int width, int frame, int x, int y) {
    for (int row = BS_MAX(0, -y); row < sheet->height && y + row < screen->height; row++)
        for (int column = BS_MAX(0, -x); column < width && x + column < screen->width; column++) {
            uint32_t pixel = sheet->pixels[row * sheet->width + frame * width + column];
            if (pixel >= BS_OPAQUE)
                screen->pixels[(y + row) * screen->width + x + column] = pixel;
        }
}

void assert_screen_shows(bs_picture expected, const bs_picture *screen, const char *name) {
    assert_same_picture(&expected, screen, name, 7);
    bs_picture_free(&expected);
}

void film_in_mame(const char *cartridge, int first, int count) {
    if (!exists("roms/gba/gba.bin"))
        succeed("mkdir -p roms/gba && arm-none-eabi-as '" SOURCE_DIR "/tests/guests/gba_bios.s' -o bios.o && "
                "arm-none-eabi-objcopy -O binary bios.o roms/gba/gba.bin");
    succeed("rm -f mame*.png");
    run_mame(
        "gba", text("-cart '%s'", cartridge),
        text("frame = -%d\n"
             "emu.register_frame_done(function()\n"
             "  if frame >= 0 then manager.machine.screens:at(1):snapshot('mame' .. frame .. '.png') end\n"
             "  frame = frame + 1\n"
             "  if frame == %d then finish() end\n"
             "end)",
             first, count));
}

// In the five bits of each channel that the console has.
static bool same_on_screen(const bs_picture *first, const bs_picture *second) {
    for (size_t i = 0; i < bs_picture_pixels(first); i++)
        if (bs_gba_colour(first->pixels[i]) != bs_gba_colour(second->pixels[i]))
            return false;
    return true;
}

void assert_mame_showed(const bs_picture *screen, int count) {
    bool found = false;
    for (int i = 0; i < count && !found; i++) {
        bs_picture shown = load_picture(text("mame%d.png", i));
        found = same_on_screen(screen, &shown);
        bs_picture_free(&shown);
    }
    if (!found) // this fails, and keeps the pictures
        assert_screen_shows(load_picture(text("mame%d.png", count - 1)), screen, "mame");
}

int32_t guest_long(const guest *running, const char *symbol, int index) {
    uint32_t address = guest_address(running, symbol) + 4 * (uint32_t)index, value = 0;
    for (uint32_t i = 0; i < 4; i++)
        value |= (uint32_t)running->machine->type->peek(running->machine, address + i) << 8 * i;
    return (int32_t)value;
}
