// The assembler's EASy68K dialect.
#include "asm/easy68k/dialect.h"
#include "asm/srecord.h"
#include "cpu/m68000_disassemble.h"
#include "support/support.h"

#include <ctype.h>

// The bytes of the lines, from $1000 on, in hex; or the first error.
static const char *assemble(const char *lines) {
    bs_assembly assembly;
    bs_diagnostics diagnostics = {0};
    bs_buffer hex = {0};
    if (bs_assemble(&bs_easy68k_dialect, &(bs_source){"a.X68", text(" org $1000\n%s\n end $1000\n", lines)},
                    &assembly, &diagnostics))
        BS_EACH(const bs_segment, segment, assembly.segments)
            for (size_t i = 0; i < segment->bytes.size; i++)
                bs_buffer_printf(&hex, "%02X", segment->bytes.data[i]);
    const char *result = text("%s", diagnostics.error ? diagnostics.error : bs_buffer_text(&hex));
    bs_buffer_free(&hex);
    bs_assembly_free(&assembly);
    bs_diagnostics_free(&diagnostics);
    return result;
}

static void expect_bytes(const char *const cases[][2], size_t count) {
    for (size_t i = 0; i < count; i++)
        if (strcmp(assemble(cases[i][0]), cases[i][1]) != 0)
            fail_msg("%s\ngives %s, not %s", cases[i][0], assemble(cases[i][0]), cases[i][1]);
}

// Branches and PC-relative operands become distances from here, and numbers take C's form.
static void add_for_gnu(const char *line, uint32_t address, bool branches, bs_buffer *out) {
    bs_buffer_printf(out, " ");
    for (const char *at = line; *at;) {
        char *end = (char *)at + 1;
        long long value = *at == '$' ? strtoll(at + 1, &end, 16) : 0;
        if (*at != '$')
            bs_buffer_printf(out, "%c", tolower(*at));
        else if (branches || strncmp(end, "(PC", 3) == 0)
            bs_buffer_printf(out, ".+%lld", value - address);
        else
            bs_buffer_printf(out, "%#llx", value);
        at = end;
    }
    bs_buffer_printf(out, "\n");
}

// Each opcode that the processor knows is written out, and both assemblers must give it back. The words
// after it are too large for either to choose a shorter form.
TEST(gnu_as_agrees_on_every_instruction_and_addressing_mode) {
    enum { START = 0x10000 };
    bs_m68000 *cpu = bs_m68_new();
    bs_buffer ours = {0}, gnu = {0};
    uint32_t address = START, count = 0;
    for (uint32_t opcode = 0; opcode < M68_OPCODES; opcode++) {
        bs_m68_decoded op = cpu->decoded[opcode];
        bool branches = op.operation == M68_BRANCH || op.operation == M68_BSR || op.operation == M68_DBCC;
        if (!op.size || op.operation == M68_BIT_FIELD || (branches && op.operation != M68_DBCC && opcode & 1))
            continue;
        // GNU as takes these for ANDI, ORI and CMPI. EASy68K does not.
        if ((op.operation == M68_AND || op.operation == M68_OR || op.operation == M68_CMP) &&
            opcode >= 0x8000 && op.modes[0] == M68_IMMEDIATE)
            continue;
        bool small = op.size == 1 || (op.operation >= M68_BTST && op.operation <= M68_BSET);
        bs_m68_poke(cpu, address, opcode, 2);
        for (uint32_t i = 1; i < 5; i++) // each serves as an index word too
            bs_m68_poke(cpu, address + 2 * i, (small && i == 1 ? 0 : 0x1800 + 0x1000 * i) | (0x10 + 2 * i),
                        2);
        bs_buffer line = {0};
        uint32_t length = (uint32_t)bs_m68_disassemble(cpu, address, &line);
        bs_buffer_printf(&ours, " %s\n", line.data);
        add_for_gnu(bs_buffer_text(&line), address, branches, &gnu);
        bs_buffer_free(&line);
        address += length;
        count++;
    }
    assert_in_range(count, 43000, 46000);
    write_text("all.s", bs_buffer_text(&gnu));
    succeed("m68k-linux-gnu-as -m68000 --register-prefix-optional all.s -o all.o && m68k-linux-gnu-objcopy "
            "-O binary all.o gnu.bin");
    bs_assembly assembly;
    bs_diagnostics diagnostics = {0};
    bs_source source = {"all.X68", text(" org %d\n%s end 0\n", START, ours.data), .keeps_lines = true};
    if (!bs_assemble(&bs_easy68k_dialect, &source, &assembly, &diagnostics))
        fail_msg("%s", diagnostics.error);
    const bs_buffer *theirs = read_file("gnu.bin"), *mine = &assembly.segments.at->bytes;
    assert_int_equal(mine->size, address - START);
    BS_EACH(const bs_assembled_line, line, assembly.lines)
        if (line->size && (line->offset + line->size > theirs->size ||
                           memcmp(mine->data + line->offset, theirs->data + line->offset, line->size) != 0))
            fail_msg("GNU as differs on%s: %02X%02X %02X%02X", line->text, mine->data[line->offset],
                     mine->data[line->offset + 1], theirs->data[line->offset],
                     theirs->data[line->offset + 1]);
    bs_assembly_free(&assembly);
    bs_diagnostics_free(&diagnostics);
    bs_buffer_free(&ours);
    bs_buffer_free(&gnu);
    bs_m68_free(cpu);
}

TEST(it_shortens_only_what_is_already_known) {
    static const char *const cases[][2] = {
        {" move.l #5,d1", "7205"},
        {" move.l #n,d1\nn equ 5", "223C00000005"},
        {" add.w #8,d0\n sub.l #1,a0", "50405388"},
        {" add.w #9,d0\n cmp.w (a0)+,(a1)+", "06400009B348"},
        {" clr.w $2000\n clr.w $8000", "42782000427900008000"},
        {"a clr.w b\nb bra a", "42790000100660F8"},
        {" bra a\n nop\na", "600000044E71"},
        {" move.w 0(a0),d0\n moveq #255,d0", "3028000070FF"},
        {" and.b #1,d0\n or.w #2,d1\n cmp.l #3,d2", "C03C0001827C0002B4BC00000003"},
        {" if.b d0 <eq> d1 and d2 <eq> d3 then.s\n nop\n endi", "B0016606B44366024E71"},
        {" bhs.s *+4\n dbra d0,*", "640251C8FFFE"},
    };
    expect_bytes(cases, BS_COUNT(cases));
}

TEST(expressions_and_directives) {
    static const char *const cases[][2] = {
        {" dc.b 1+2<<3,2*3&1,7\\4,%101,@17,-1,~1,(2 + 3)", "110203050FFFFE05"},
        {" dc.b 'it''s', 0 and then a comment", "6974277300"},
        {" dc.b 1\na dc.w a", "011002"},
        {" dc.b 1\n ds.w 0\n dc.b *-$1000", "0102"},
        {" dcb 2,$1234\n ds.b 3\n dc.b *-$1000", "1234123407"},
        {"n set 1\nn set n+1\n dc.b N", "02"},
        {"all reg d0-d2/a6\n movem.l all,-(sp)\n movem.l (sp)+,all", "48E7E0024CDF4007"},
        {"all reg d0\nall reg d0\n movem.l all,-(sp)", "48E78000"},
        {"all reg d0,d6\n movem.l all,-(sp)", "48E78000"},
        {" offset 4\nx ds.w 1\ny ds.l 1\n org *\n dc.b x,y,*-$1000", "040602"},
        {" section 1\n org $2000\n dc.w *\n section 0\n dc.w *", "20001000"},
        {"a\n.x dc.w .x\nb\n.x dc.w .x\n  c: simhalt", "10001002FFFFFFFF"},
        {" ifeq 1\n dc.b 1\n endc\n ifgt 1\n dc.b 2\n endc\n ifc 'a','a'\n dc.b 3\n endc", "0203"},
    };
    expect_bytes(cases, BS_COUNT(cases));
}

TEST(macros) {
    static const char *const cases[][2] = {
        {"m macro\n dc.\\0 \\1,NARG\n endm\n m.b <1,2>,x\n m 3", "01020200030001"},
        {"m macro\nx\\@ dc.w x\\@\n endm\n m\n m", "10001002"},
        {"m macro\n ifarg 2\n dc.b \\2\n mexit\n endc\n dc.b \\1\n endm\n m 1\n m 2,3", "0103"},
        {"m macro\n ifgt \\1\n dc.b \\1\n m \\1-1\n endc\n endm\n m 3", "030201"},
    };
    expect_bytes(cases, BS_COUNT(cases));
}

TEST(structured_control_runs_as_it_reads) {
    write_text("a.X68",
               " org $1000\nstart\n"
               " for.l d1 = #1 to #9 by #2 do\n"
               "  if.l d1 <eq> #3 or.l d1 <gt> #7 then.s\n   bsr show\n  else\n   bsr dash\n  endi\n"
               " endf\n"
               " for.l d1 = #0 downto #-2 do.s\n  bsr show\n endf\n"
               " moveq #4,d1\n while.l d1 <lt> #7 and.l d1 <ne> #6 do\n  bsr show\n  addq.l #1,d1\n endw\n"
               " repeat\n  bsr show\n  subq.l #3,d1\n until <eq>\n"
               " dbloop d2 = #2\n  bsr dash\n unless\n"
               " simhalt\n"
               "show moveq #3,d0\n trap #15\n rts\n"
               "dash lea dot,a1\n moveq #14,d0\n trap #15\n rts\n"
               "dot dc.b '.',0\n end start\n");
    assert_string_equal(succeed("blitsmith run a.X68 --headless --limit 9999"), ".3..90-1-24563...");
}

TEST(errors_give_the_line_and_the_column) {
    static const char *const cases[][2] = {
        {"again nop\n bra agin", "a.X68:3:6: AGIN is not defined. Did you mean AGAIN?"},
        {" mvoe.w d0,d1", "a.X68:2:2: "},
        {" move.b a0,d0", "a.X68:2:"},
        {" addq.w #9,d0", "a.X68:2:9: "},
        {" move.w #2 + 3,d0", "a.X68:2:"},
        {" dc.b \"ab\"", "a.X68:2:7: "},
        {"a nop\na nop", "a.X68:3:1: "},
        {" bra.s far\n ds.b 200\nfar", "a.X68:2:8: "},
        {"a\n.x nop\nb bra .x", "since the last label"},
        {" include 'none.X68'", "there is no file"},
        {" clr.w\xC2\xA0(a0)", "no-break space"},
        {" dc.w 1/0", "a.X68:2:"},
        {"m macro\n m\n endm\n m", "64"},
        {"m macro\n nop", "ENDM"},
        {" if d0 <eq> #1 then\n nop", "ENDI"},
        {" org $FFFFFE\n dc.l 0", "a.X68:3:"},
    };
    for (size_t i = 0; i < BS_COUNT(cases); i++)
        assert_contains(assemble(cases[i][0]), cases[i][1]);
    write_text("bad.X68", " org $1000\n nope\n bra nowhere\n end $1000\n");
    write_text("bad.S68", "old");
    outcome result = shell("blitsmith asm bad.X68 -o bad.S68");
    expect_failure(result, 1, "bad.X68:2:2");
    assert_contains(result.err, "bad.X68:3:6");
    assert_string_equal(read_text("bad.S68"), "old");
}

TEST(source_as_windows_saves_it) {
    succeed("mkdir -p 'my game/Data' && printf ab > 'my game/Data/Bytes.bin' && printf ' dc.w 7' > 'my "
            "game/Más.x68'");
    write_text(
        "my game/clean.X68",
        "* cafe\n org $1000\nstart nop ; cafe\n incbin 'Data/Bytes.bin'\n include 'Más.x68'\n end start\n");
    succeed("blitsmith asm 'my game/clean.X68' -o clean.S68");
    static const char *const beginnings[] = {"\xEF\xBB\xBF* caf\xC3\xA9", "* caf\xE9"};
    for (int i = 0; i < 2; i++) {
        write_text("my game/saved.x68", text("%s\r\n\tORG\t$1000\r\nSTART\tNOP\tcaf\xC3\xA9\r\n\tINCBIN "
                                             "\"data\\BYTES.BIN\"\r\n\tINCLUDE \"MáS.X68\"\r\n\tEND\tStart",
                                             beginnings[i]));
        succeed("blitsmith asm 'my game/saved.x68' -o saved.S68");
        assert_same_file("clean.S68", "saved.S68");
    }
}

TEST(it_writes_records_a_listing_and_symbols) {
    write_text("a.X68",
               " org $1000\nstart moveq #1,d0 ; one\n org $123456\nfar dc.l $CAFEF00D\n end start\n");
    succeed("blitsmith asm a.X68 -o a.S68 --listing a.L68 && m68k-linux-gnu-objdump -s -f a.S68 > dump");
    assert_contains(read_text("dump"), "1000 7001");
    assert_contains(read_text("dump"), "123456 cafef00d");
    assert_contains(read_text("dump"), "start address 0x00001000");
    assert_contains(read_text("a.L68"), "00001000  7001");
    assert_contains(read_text("a.L68"), "moveq #1,d0 ; one");
    assert_contains(read_text("a.sym"), "far");
    succeed("mkdir -p '%s/seeds' && cp a.X68 a.S68 '%s/seeds'", BUILD_DIR, BUILD_DIR); // for the fuzzers
}

TEST(text_in_utf8_keeps_its_bytes_and_gets_a_warning) {
    assert_string_equal(assemble(" dc.b 'f\xC3\xA9'"), "66C3A9");
    write_text("a.X68", " org $1000\n dc.b 'f\xC3\xA9'\n dc.b 'f\xE9' \xC3\xA9\n end $1000\n");
    const char *said = shell("blitsmith asm a.X68 -o a.S68").err;
    assert_contains(said, "a.X68:2:");
    assert_contains(said, "is in UTF-8");
    assert_null(strstr(said, "a.X68:3:"));
}

static void note_definition(void *context, const bs_use *use) {
    if (use->line == 5 && use->length == strlen("twice"))
        *(int *)context = use->defined_at;
}

TEST(an_editor_is_told_where_a_macro_is_defined) {
    int line = 0;
    bs_assembly assembly;
    bs_source source = {.path = "a.X68",
                        .text = " org $1000\ntwice macro\n add.l \\1,\\1\n endm\n twice d1\n end $1000\n",
                        .note_use = note_definition,
                        .context = &line};
    assert_true(bs_assemble(&bs_easy68k_dialect, &source, &assembly, &(bs_diagnostics){0}));
    assert_int_equal(line, 2);
    bs_assembly_free(&assembly);
}

RUN_TESTS(CASE(gnu_as_agrees_on_every_instruction_and_addressing_mode),
          CASE(it_shortens_only_what_is_already_known), CASE(expressions_and_directives), CASE(macros),
          CASE(structured_control_runs_as_it_reads), CASE(errors_give_the_line_and_the_column),
          CASE(source_as_windows_saves_it), CASE(text_in_utf8_keeps_its_bytes_and_gets_a_warning),
          CASE(an_editor_is_told_where_a_macro_is_defined), CASE(it_writes_records_a_listing_and_symbols))
