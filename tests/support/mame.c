#include "support/mame.h"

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
    "  emu.register_frame_done(function() count = count - 1; if count == 0 then action() end end)\n"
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
