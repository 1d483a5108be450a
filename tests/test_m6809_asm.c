// The 6809's assembler and disassembler. test_vectrex_mame.c holds them, and the processor, against MAME's.
#include "asm/vectrex/dialect.h"
#include "cpu/m6809.h"
#include "cpu/m6809_disassemble.h"
#include "support/support.h"

// The bytes in hex and then any warnings, or else the error.
static const char *assembled(const char *source) {
    bs_assembly assembly;
    bs_buffer image = {0}, hex = {0};
    bs_diagnostics diagnostics = {0};
    if (bs_assemble(&bs_vectrex_dialect, &(bs_source){"test.asm", source}, &assembly, &diagnostics))
        bs_vectrex_dialect.write_image(&assembly, "test.asm", &image, &diagnostics);
    for (size_t i = 0; i < image.size; i++)
        bs_buffer_printf(&hex, "%02X", image.data[i]);
    BS_EACH(char *, warning, diagnostics.warnings)
        bs_buffer_printf(&hex, " %s", *warning);
    const char *result = text("%s", diagnostics.error ? diagnostics.error : bs_buffer_text(&hex));
    bs_assembly_free(&assembly);
    bs_diagnostics_free(&diagnostics);
    bs_buffer_free(&image);
    bs_buffer_free(&hex);
    return result;
}

static void assert_bytes(const char *const cases[][2], size_t count) {
    succeed("mkdir -p '%s/seeds'", BUILD_DIR);
    for (size_t i = 0; i < count; i++) {
        assert_string_equal(assembled(cases[i][0]), cases[i][1]);
        write_text(
            text("%s/seeds/6809-%08x", BUILD_DIR, (unsigned)bs_hash(1, cases[i][0], strlen(cases[i][0]))),
            cases[i][0]); // for the fuzzer
    }
}

TEST(source_gives_its_bytes) {
    static const char *const cases[][2] = {
        {" LDA #$12 ; a comment\n* another\n ldb #'A\n ldx #-2", "8612C6418EFFFE"},
        {" lda $12\n lda $1234\n lda >$12\n lda <$1234", "9612B61234B600129634"},
        {" setdp $D0\n sta $D001\n sta $01", "9701B70001"},
        {" setdp $D0\n sta later\nlater equ $D001", "9701"},
        {" lda ,x\n lda 0,x\n lda -16,y\n lda 16,u\n lda 128,s\n lda [5,y]",
         "A684A684A630A6C810A6E90080A6B805"},
        {" lda ,x+\n lda ,--y\n lda [,u++]\n lda b,s\n lda [$1234]", "A680A6A3A6D1A6E5A69F1234"},
        {"here leax here,pcr\n leay far,pcr\n rmb 200\nfar", "308CFD318D00C8"},
        {" org $10\n bra *\n beq *-2\n ldx #*\n fdb *,*", "20FE27FC8E001400170017"},
        {" pshs d,x,u,pc\n pulu s,cc\n tfr a,dp\n exg x,y", "34D637411F8B1E12"},
        {" bhs 1F\n1 lblo 1B\n lsla", "24001025FFFC48"},
        {"one\n.loop bra .loop\ntwo\n nop\n.loop bra .loop\nback@ bra back@", "20FE1220FE20FE"},
        {" fcb 1,%101,$F\n fdb 2+3*4\n fcc \"a;b\"\n fcs /hi/\n fcn \"z\"\n rzb 1\n fill 7,2",
         "01050F000E613B6268E97A00000707"},
        {"wait macro\n ldb #\\1\nagain@ decb\n bne again@\n endm\n wait 3\n wait 4", "C6035A26FDC6045A26FD"},
        {"n set 1\n ifeq n-1\n fcb 1\n else\n fcb 2\n endc\n ifndef m\n fcb 3\n endif\n end\n fcb 4", "0103"},
    };
    assert_bytes(cases, BS_COUNT(cases));
}

TEST(a_mistake_is_named_with_its_line) {
    static const char *const cases[][2] = {
        {" nop\n sta #1", "test.asm:2"},
        {" sta #1", "cannot take an immediate"},
        {" lda #256", "the value"},
        {" bra far\n rmb 128\nfar", "Use LBRA"},
        {" lda [,x+]", "steps by two"},
        {" pshs s", "not the stack's own"},
        {" leax $1234", "indexed address"},
        {" lda 1,q", "index register"},
        {" bra 1F", "no label 1 after"},
        {" jmp nowhere", "nowhere"},
        {" nop\n org 0\n nop", "written twice"},
        {" nop\n org $C880\n fcb 0", "reserve room with RMB"},
    };
    for (size_t i = 0; i < BS_COUNT(cases); i++)
        assert_contains(assembled(cases[i][0]), cases[i][1]);
}

// A cartridge starts with DP at $D0, where a direct JMP to $07 lands in the VIA.
TEST(a_label_is_direct_only_in_a_page_that_the_source_names) {
    static const char *const cases[][2] = {
        {" lda #$d0\n tfr a,dp\n jmp frame\n nop\nframe bra frame", "86D01F8B7E00081220FE"},
        {"main nop\n jsr main\n lda main+1\n jmp *", "12BD0000B600017E0007"},
        {"1 nop\n jmp 1B\nagain equ 1B\n ldx again", "127E0000BE0000"},
        {" lda later\nlater equ 5", "B60005"},
        {"port equ 5\n lda port", "9605"},
        {" setdp 0\nmain jmp main\n jmp later\nlater", "0E000E04"},
        {"main jmp <main", "0E00"},
    };
    assert_bytes(cases, BS_COUNT(cases));
}

TEST(what_both_peers_take_is_taken) {
    static const char *const cases[][2] = {
        {" if 0\n fcb 1\n elsif 1\n fcb 2\n elsif 1\n fcb 3\n else\n fcb 4\n endif", "02"},
        {" if 1\n fcb 1\n elsif nonsense\n fcb 2\n endif", "01"},
        {" if 0\n if 0\n elsif 1\n fcb 1\n else\n fcb 2\n endif\n elseif 0\n else\n fcb 3\n endif", "03"},
        {"SLOTS equ #6\n lda #SLOTS\n fcb #1,#-2\n rzb #1", "860601FE00"},
        {" nam kite\n ttl A kite\n opt 6809\n page\n spc 2\n nop", "12"},
        {" bsz 1\n fzb 1\n fcb 2&&1,0||0,!0,!5", "000001000100"},
        {" lda 0,x+\n std 0,--y\n lda $D012,dp", "A680EDA39612"},
        {"page macro\n fcb 7\n endm\n page\ndb macro\n fcb 8\n endm\n db", "0708"},
        {" fdb end\n lda far,x\nend set *\nfar equ 200", "0006A68900C8"},
    };
    assert_bytes(cases, BS_COUNT(cases));
}

TEST(nothing_is_cut_short_or_skipped_in_silence) {
    static const char *const cases[][2] = {
        {" lda #10 + 5", "860A test.asm:1:10: \"+ 5\" is taken for a comment"},
        {"n equ 3\nm equ n * n\n nop", "\"* n\" is taken"},
        {" lda #8 - later ; why\nlater", "\"- later\" is taken"},
        {" lda #1 | UNKNOWN", "is taken"},
        {" lda 5 ,x", "\",x\" is taken"},
        {" fcb 1 , 2", "is taken"},
        {" fcc \"a\" \"b\"", "is taken"},
        {" lda ,x +", "\"+\" is taken"},
        {" ldd ,x ++ ; next", "\"++\" is taken"},
        {" fcb 1 2 3", "\"2 3\" is taken"},
        {" if 1 == 2\n nop\n endif", "is taken"},
        {"m macro\n fcb \\1\n endm\n m 1 + 2", "is taken"},
        {" pshs a b", "comma between registers"},
        {" clra #5", "takes no operand"},
        {" asla 2", "takes no operand"},
        {" nop\nrts", "rts in column 1 is a label"},
        {" fill 300,2", "a byte"},
        {" includebin \"part.bin\",1,2", "should end here"},
        {" ifdef a|b\n endif", "should end here"},
        {" ifdef\n endif", "needs a name"},
        {" if 0\n elif 1\n nop\n endif", "no directive \"ELIF\""},
        {" if 0\n ifp1\n endc\n nop\n endc", "no directive \"IFP1\""},
        {" if 0\n .else\n nop\n endif", "no directive \".ELSE\""},
        {" if 0\n else if 0\n nop\n endif", "write ELSIF"},
        {" if 0\nelse\n endif\n nop", "ELSE in column 1"},
        {" if 1\n else\n else\n endif", "has had its ELSE"},
        {" if 1\n nop", "never closed"},
    };
    write_text("part.bin", "abc");
    for (size_t i = 0; i < BS_COUNT(cases); i++)
        assert_contains(assembled(cases[i][0]), cases[i][1]);
    assert_string_equal(
        assembled("n equ 1\n lda #1 * 5 lives\n lda #2 - the speed\n lda #3 n is one\n rts done\nsync:"),
        "86018602860339");
}

TEST(the_68000_says_the_same_of_what_it_cuts_or_skips) {
    static const char *const cases[][2] = {
        {"N EQU 10 + 5", "\"+ 5\" is taken for a comment"},
        {" MOVE.W D0,$100 + 2", "is taken for a comment"},
        {" RTS #4", "takes no operand"},
        {" IFEQ 1\n NOP\n ELSE\n RTS\n ENDC", "this ELSE is skipped"},
        {" IFEQ 1\n ELSEIF\n ENDC", "no directive \"ELSEIF\""},
        {" IFEQ 1\n IF.B D0 <EQ> #1 THEN\n ELSE\n ENDI\n ENDC\n MOVE.W #1,D0 * 1 life", NULL},
    };
    for (size_t i = 0; i < BS_COUNT(cases); i++) {
        write_text("in.x68", text(" ORG $1000\n NOP\n%s\n END $1000\n", cases[i][0]));
        const char *said = shell("blitsmith asm in.x68 -o out.s68").err;
        if (cases[i][1])
            assert_contains(said, cases[i][1]);
        else
            assert_string_equal(said, "");
    }
}

// Vide's own assembler gives the same bytes for each of these.
TEST(a_source_in_as09_is_known_by_its_directives) {
    static const char *const cases[][2] = {
        {" db \"g\",$80,'ab', 1 + 2 * 3\n dw tune , -1\ntune: ds 2,7", "6780616207"
                                                                       "0009FFFF0707"},
        {" db lo $1234,hi $1234,\"A\"+1,\"a\\n\",true\n db 0FFh", "341242610A01FF"},
        {" bss\n org $C880\nv ds 2\nw db 0\n code\n dw w\n org 4\n db 1", "C882121201"},
        {" direct $D0\n sta $D001\n sta later\n jsr $D001\n lda n,x\nlater = $D002\nn=1",
         "9701B7D002BDD001A6890001"},
        {" code\nback jmp back\n jmp on\n lbra on\non noopt\n jmp on\n lbra on",
         "20FE2004122001127E000816FFFA"},
        {" struct Ship\n ds Y_POS,1\n dw NEXT\n ds REST,4\n end struct\n db Y_POS,NEXT,REST,Ship",
         "00010307"},
        {" code\nWAIT macro count, port\n local again\n ldb #count\nagain decb\n bne again\n stb port\n "
         "endm\n"
         " WAIT 3, $10\n WAIT 2 + 2, $20",
         "C6035A26FDF70010C6045A26FDF70020"},
        {" code\nM macro\nl\\? db \\0,\\2\n if \\1 = 1\n exitm\n endif\n db 9\n endm\n M 1,5\n M 2,6",
         "0205020609"},
        {" code\n if UNSET\n db 1\n elseif 1\n db 2\n endif\nn = 1\n db n\nn = n + 1\n db n", "020102"},
        {" cmap \"A\",1,2\n db \"ABC\"\n cmap\n db \"A\"", "01024341"},
        {" code\n lda x+\n stb -1,sp\n nop 3\n pshs a, b", "A680E77F1212123406"},
    };
    assert_bytes(cases, BS_COUNT(cases));
    assert_contains(assembled(" code\n lda #$1234"), "8634 test.asm:2:7: 4660 does not fit 8 bits");
    assert_contains(assembled(" code\nback ds 130\n beq back"),
                    "1027FF7A test.asm:3:6: the branch does not reach");
    assert_contains(assembled(" struct Ship\n nop"), "END STRUCT");
}

TEST(a_dialect_can_be_named) {
    write_text("in.asm", "back jmp back\n");
    succeed("blitsmith asm in.asm -o out.vec --dialect as09");
    assert_string_equal(read_text("out.vec"), "\x20\xFE");
    write_text("in.asm", " db 1\n");
    expect_failure(shell("blitsmith asm in.asm -o out.vec --dialect lwasm"), 1,
                   "DB is a directive of --dialect as09");
    expect_failure(shell("blitsmith asm in.asm -o out.vec --dialect masm"), 2, "takes lwasm or as09");
}

TEST(the_command_writes_a_cartridge_and_its_labels) {
    write_text("a b.asm", "\xEF\xBB\xBF include \"part.inc\"\r\nstart rts\r\n");
    write_text("part.inc", " nop\n");
    succeed("blitsmith asm 'a b.asm' -o out.vec");
    assert_string_equal(read_text("out.vec"), "\x12\x39");
    assert_contains(read_text("out.sym"), "start");
}

static uint8_t read_code(void *context, uint16_t address) {
    return address >= 0x4000 && address < 0x4000 + M6809_LONGEST
               ? ((const uint8_t *)context)[address - 0x4000]
               : 0;
}

static void write_nothing(void *context, uint16_t address, uint8_t value) {
    (void)context, (void)address, (void)value;
}

TEST(what_runs_is_what_disassembles_and_assembles_again) {
    bs_random random = {6809};
    int defined = 0, tried = rounds(4000, 200000);
    for (int round = tried; round--;) {
        uint8_t bytes[M6809_LONGEST];
        char first[M6809_TEXT_SIZE], second[M6809_TEXT_SIZE];
        bs_random_fill(&random, bytes, sizeof bytes);
        bytes[0] = round % 4 ? bytes[0] : 0x10 + bytes[0] % 2;
        int length = bs_m6809_disassemble(bytes, 0x4000, first);
        bs_m6809 cpu = {.pc = 0x4000, .read = read_code, .write = write_nothing, .context = bytes};
        assert_int_equal(bs_m6809_step(&cpu), length > 0);
        if (!length)
            continue;
        const char *hex = assembled(text(" org $4000\n %s", first));
        assert_int_equal(strcspn(hex, " "), 2 * length);
        for (size_t i = 0; i < (size_t)length; i++)
            bytes[i] = (uint8_t)strtol((char[]){hex[2 * i], hex[2 * i + 1], 0}, NULL, 16);
        bs_m6809_disassemble(bytes, 0x4000, second);
        assert_string_equal(first, second);
        defined++;
    }
    assert_true(defined > tried / 2);
}

RUN_TESTS(CASE(source_gives_its_bytes), CASE(a_mistake_is_named_with_its_line),
          CASE(a_label_is_direct_only_in_a_page_that_the_source_names), CASE(what_both_peers_take_is_taken),
          CASE(nothing_is_cut_short_or_skipped_in_silence),
          CASE(the_68000_says_the_same_of_what_it_cuts_or_skips),
          CASE(a_source_in_as09_is_known_by_its_directives), CASE(a_dialect_can_be_named),
          CASE(the_command_writes_a_cartridge_and_its_labels),
          CASE(what_runs_is_what_disassembles_and_assembles_again))
