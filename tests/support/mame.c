#include "support/mame.h"

#include "machines/iigs/bus.h"
#include "machines/iigs/video.h"
#include "support/support.h"

void write_iigs_rom(const uint8_t *code, size_t size) {
    uint8_t *rom = bs_alloc(0x20000, 1); // bank $FF, then $FE
    succeed("mkdir -p roms/apple2gs");
    write_file("roms/apple2gs/341-0728", rom, 0x20000);
    write_file("roms/apple2gs/apple2gs.chr", rom, 0x1000);
    write_file("roms/apple2gs/341-0132-d.e12", rom, 0x800);

    uint8_t keyboard_controller[0x1000] = {0x80, 0xFE}; // it loops for ever
    for (int i = 0xFF1; i < 0x1000; i += 2)
        keyboard_controller[i] = 0x10;
    write_file("roms/apple2gs/341s0632-2.bin", keyboard_controller, sizeof keyboard_controller);

    memcpy(rom + 0xF000, code, size);
    for (int vector = 0xFFE4; vector < 0x10000; vector += 2)
        rom[vector + 1] = vector == 0xFFFC ? 0xF0 : IIGS_STUB_HANDLER >> 8;
    write_file("roms/apple2gs/341-0748", rom, 0x20000);
    free(rom);
}

static const char prelude[] =
    "cpu = manager.machine.devices[':maincpu']\n"
    "memory = cpu.spaces['program']\n"
    "function load(path, address)\n"
    "  local bytes = io.open(path, 'rb'):read('a')\n"
    "  for i = 1, #bytes do memory:write_u8(address + i - 1, bytes:byte(i)) end\n"
    "end\n"
    "function dump(path, address, size)\n"
    "  local file = io.open(path, 'wb')\n"
    "  for i = 0, size - 1 do file:write(string.char(memory:read_u8(address + i))) end\n"
    "  file:close()\n"
    "end\n"
    "function after_frames(count, action)\n"
    "  emu.register_frame_done(function()\n"
    "    count = count - 1\n"
    "    if count == 0 then xpcall(action, function(why) print(why) os.exit(1) end) end end)\n"
    "end\n"
    // An orderly exit can crash once taps are installed.
    "function finish() print('script finished'); io.stdout:flush(); os.exit(0) end\n";

void run_mame(const char *machine, const char *options, const char *script) {
    write_text("script.lua", text("%s%s", prelude, script));
    assert_contains(
        succeed("HOME=. SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy mame %s -noreadconfig -rompath roms "
                "-video none "
                "-sound none -nothrottle -skip_gameinfo -autoboot_script script.lua -autoboot_delay 0 "
                "-seconds_to_run 240 -snapshot_directory . %s 2>&1",
                machine, options),
        "script finished");
}

// Every bank of a 1 MB machine, but for the I/O pages.
static const char iigs_noise[] =
    "function fill_with_noise()\n"
    "  math.randomseed(1)\n"
    "  for n = 0, 17 do\n"
    "    local bank = n < 16 and n or 0xE0 + n - 16\n"
    "    for at = bank << 16, (bank << 16) + ((n < 2 or n >= 16) and 0xBFFC or 0xFFFC), 4 do\n"
    "      memory:write_u32(at, math.random(0, 0xFFFFFFFF)) end end\n"
    "end\n";

// The ROM waits for the script, reads block 0 and enters it. Its driver's write to $0300 asks for a block.
void boot_iigs_disk(const char *disk, const char *options, const char *script) {
    static const uint8_t rom[0x90] = {0xAD, 0x01, 0x03, 0xF0,          0xFB, 0x64, 0x46, 0x64, 0x47, 0x64,
                                      0x44, 0xA9, 0x08, 0x85,          0x45, 0x20, 0x80, 0xF0, 0xA2, 0x50,
                                      0x4C, 0x01, 0x08, [0x80] = 0x8D, 0x00, 0x03, 0x18, 0x60};
    write_iigs_rom(rom, sizeof rom);
    run_mame(
        "apple2gs", options,
        text("disk = io.open('%s', 'rb'):read('a')\n"
             "drive = {\n"
             "  memory:install_read_tap(0xC5FF, 0xC5FF, 'entry', function() return 0x0A end),\n"
             "  memory:install_read_tap(0xC50A, 0xC50C, 'driver', function(at) return ({0x4C, 0x80, "
             "0xF0})[at - 0xC509] end),\n"
             "  memory:install_write_tap(0x0300, 0x0300, 'read', function()\n"
             "    local block, buffer = memory:read_u16(0x46), memory:read_u16(0x44)\n"
             "    for i = 0, 511 do memory:write_u8(buffer + i, disk:byte(512 * block + i + 1)) end end) }\n"
             "%s"
             "after_frames(2, function()\n"
             "  fill_with_noise() memory:write_u8(0xE100CA, 0xA0 + %d) memory:write_u8(0x0301, 1) end)\n%s",
             disk, iigs_noise, IIGS_STUB_VOLUME, script));
}

bs_picture read_iigs_screen(const char *dump) {
    bs_picture screen = bs_picture_new(IIGS_WIDTH, IIGS_HEIGHT);
    uint8_t *bank = bs_alloc(IIGS_BANK, 1);
    memcpy(bank + IIGS_SCREEN, read_file(dump)->data, IIGS_SCREEN_END - IIGS_SCREEN);
    for (int row = 0; row < IIGS_HEIGHT; row++)
        bs_iigs_scan_row(bank, row, &screen.pixels[row * IIGS_WIDTH]);
    free(bank);
    return screen;
}
