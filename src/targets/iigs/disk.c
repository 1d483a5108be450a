#include "targets/iigs/disk.h"

#include "asm/w65816_program.h"
#include "base/text.h"
#include "machines/iigs/bus.h"
#include "machines/iigs/machine.h"

enum { BOOT = 0x0800, BLOCK_BUFFER = 0x0A00, LOWEST = 0x0C00, BANK_0_END = 0xC000 };
enum { FIRST_BLOCK = 8, SAVE_BLOCK = IIGS_DISK_BLOCKS - 8, MOST_PARTS = 24 };

// The firmware reads this block to $0800 and jumps to $0801, in emulation mode with the slot times 16
// in X. A slot's driver lies at the offset that its ROM's last byte gives, and takes its orders in $42-$47.
static const char loader[] = "  stx |unit\n"
                             "  txa\n"
                             "  lsr\n  lsr\n  lsr\n  lsr\n"
                             "  and #$07\n"
                             "  ora #$C0\n"
                             "  sta |find+2\n"
                             "  sta |read+2\n"
                             "find: lda |$00FF\n"
                             "  sta |read+1\n"
                             "  lda #%d\n"
                             "  sta >%d\n"
                             "  lda #$41\n  sta |$C029 ; a part may be a picture: no more interleaving\n"
                             "  clc\n  xce\n  rep #$30\n"
                             "part: ldx |cursor\n"
                             "  lda |parts,x ; how many blocks\n"
                             "  beq start\n"
                             "  sta |left\n"
                             "  lda |parts+2,x\n  sta |put+1\n  sta |check+1\n"
                             "  lda |parts+3,x\n  sta |put+2\n  sta |check+2\n"
                             "  txa\n  clc\n  adc #5\n  sta |cursor\n"
                             "  bra block\n"
                             "start: sei\n"
                             "  lda |unit\n"
                             "  ldx |read+1\n"
                             "  jml >%u\n"
                             "block: lda |number\n  sta <$46\n"
                             "  lda #%d\n  sta <$44\n"
                             "  inc |number\n"
                             "  sep #$30\n  sec\n  xce\n"
                             "  lda #1\n  sta <$42\n"
                             "  lda |unit\n  sta <$43\n"
                             "read: jsr |$0000\n"
                             "  ldx #0\n"
                             "  bcs fail\n"
                             "  xce\n  rep #$30\n"
                             "  ldx #510\n"
                             "copy: lda |%d,x\n"
                             "put: sta >$000000,x\n"
                             "check: cmp >$000000,x\n"
                             "  bne no_memory\n"
                             "  dex\n  dex\n"
                             "  bpl copy\n"
                             "  inc |put+2\n  inc |put+2\n  inc |check+2\n  inc |check+2\n"
                             "  dec |left\n"
                             "  bne block\n"
                             "  bra part\n"
                             "no_memory: sep #$30\n"
                             "  ldx #16\n"
                             "fail: ldy #0\n"
                             "letter: lda |messages,x\n"
                             "  ora #$80\n"
                             "  sta |$0400,y ; the text screen\n"
                             "  inx\n  iny\n"
                             "  cpy #16\n"
                             "  bne letter\n"
                             "  stp\n"
                             "messages:";

static size_t blocks_of(const iigs_part *part) {
    return (part->size + IIGS_BLOCK - 1) / IIGS_BLOCK;
}

static void write_boot_block(const iigs_part *parts, size_t count, uint8_t *block) {
    bs_w65_code code = {.mode_flags = W65_SHORT_A | W65_SHORT_INDEX};
    bs_w65_bytes(&code, (const uint8_t[]){1}, 1);
    bs_w65_write(&code, loader, IIGS_MARK_LOADING, IIGS_MARK_ADDRESS, parts->address, BLOCK_BUFFER,
                 BLOCK_BUFFER);
    bs_w65_bytes(&code, (const uint8_t *)"CANNOT READ DISKNEEDS MORE RAM  ", 32);
    static const char *const variables[] = {"unit", "cursor", "left", "number"};
    for (size_t i = 0; i < BS_COUNT(variables); i++) {
        bs_w65_label(&code, W65_LINE_LABEL, variables[i]);
        bs_w65_word(&code, NULL, i + 1 == BS_COUNT(variables) ? FIRST_BLOCK : 0);
    }
    bs_w65_label(&code, W65_LINE_LABEL, "parts");
    for (size_t i = 0; i < count; i++) {
        bs_w65_word(&code, NULL, (int32_t)blocks_of(&parts[i]));
        bs_w65_word(&code, NULL, (int32_t)(parts[i].address & 0xFFFF));
        bs_w65_bytes(&code, (const uint8_t[]){(uint8_t)(parts[i].address >> 16)}, 1);
    }
    bs_buffer bytes = bs_w65_assemble(&code, BOOT, NULL);
    memcpy(block, bytes.data, bytes.size);
    bs_buffer_free(&bytes);
}

static uint32_t end_of(const iigs_part *part) {
    return part->address + (uint32_t)(blocks_of(part) * IIGS_BLOCK);
}

static bool check_part(const iigs_part *parts, size_t index, bs_diagnostics *diagnostics) {
    const iigs_part *part = &parts[index];
    uint32_t first = part->address, end = end_of(part), offset = first % IIGS_BANK;
    bool in_low_bank = first < 2 * IIGS_BANK && offset >= LOWEST && end - first + offset <= BANK_0_END;
    if (!part->size)
        return bs_bad_input(diagnostics, "%s: the file is empty.", part->name);
    if (!in_low_bank && (first < 2 * IIGS_BANK || end > IIGS_RAM_BANKS * IIGS_BANK))
        return bs_bad_input(
            diagnostics,
            "%s: would lie from 0x%06X to 0x%06X. A disk can load 0x0C00-0xBFFF of banks 0 and 1, "
            "and banks 2 to 15.",
            part->name, first, end - 1);
    for (size_t i = 0; i < index; i++)
        if (first < parts[i].address + parts[i].size && parts[i].address < end)
            return bs_bad_input(diagnostics,
                                "%s: overlaps %s, since parts load in whole blocks of 512 bytes. Move one.",
                                part->name, parts[i].name);
    return true;
}

bool bs_iigs_make_disk(const iigs_part *parts, size_t count, const char *path, bs_buffer *disk,
                       bs_diagnostics *diagnostics) {
    if (count > MOST_PARTS)
        return bs_bad_usage(diagnostics, "a disk takes up to %d parts. Join some.", MOST_PARTS);
    uint8_t *blocks = bs_buffer_extend(disk, IIGS_DISK_BYTES);
    for (size_t i = 0, block = FIRST_BLOCK; i < count; block += blocks_of(&parts[i++])) {
        if (block + blocks_of(&parts[i]) > SAVE_BLOCK)
            return bs_bad_input(diagnostics, "%s: does not fit the disk, which holds %d KB.", parts[i].name,
                                (SAVE_BLOCK - FIRST_BLOCK) / 2);
        if (!check_part(parts, i, diagnostics))
            return false;
        memcpy(blocks + block * IIGS_BLOCK, parts[i].data, parts[i].size);
    }
    write_boot_block(parts, count, blocks);
    bs_iigs_add_disk_header(path, disk);
    return true;
}

void bs_iigs_keep_saves(const char *path, bs_buffer *disk) {
    bs_buffer old = {0};
    bs_diagnostics ignored = {0};
    size_t start = (size_t)SAVE_BLOCK * IIGS_BLOCK;
    iigs_disk_layout from;
    iigs_disk_layout to;
    if (bs_is_file(path) && bs_read_file(path, BS_MAX_SOURCE_BYTES, &old, &ignored) &&
        !bs_iigs_find_blocks(&old, &from) && !bs_iigs_find_blocks(disk, &to))
        memcpy(disk->data + to.start + start, old.data + from.start + start, IIGS_DISK_BYTES - start);
    bs_diagnostics_free(&ignored);
    bs_buffer_free(&old);
}

bool bs_iigs_pack(const bs_strings *parts, const bs_settings *settings, bs_files *files,
                  bs_diagnostics *diagnostics) {
    iigs_part *placed = bs_alloc(parts->count, sizeof *placed);
    bs_files contents = {0};
    bs_strings paths = {0};
    size_t count = 0;
    bool good = true;
    for (size_t i = 0; i < parts->count && good; i++) {
        const char *at = strrchr(parts->at[i], '@');
        int64_t address;
        if (!at || !bs_parse_number(at + 1, &address) || address < 0 || address > 0xFFFFFF) {
            good = bs_bad_usage(diagnostics, "%s: say where it loads, as in main.bin@0x0C00.", parts->at[i]);
            break;
        }
        const char *path = bs_strings_add(&paths, "%.*s", (int)(at - parts->at[i]), parts->at[i]);
        bs_buffer *file = bs_files_add(&contents, path);
        good = bs_read_file(path, BS_MAX_SOURCE_BYTES, file, diagnostics);
        if (file->size || !i) // a linker leaves an empty file for a bank that it did not need
            placed[count++] = (iigs_part){path, (uint32_t)address, file->data, file->size};
    }
    const char *output = bs_setting(settings, "output");
    bs_buffer *disk = bs_files_add(files, output);
    good = good && bs_files_spare(files, &paths, diagnostics) &&
           bs_iigs_make_disk(placed, count, output, disk, diagnostics);
    if (good)
        bs_iigs_keep_saves(output, disk);
    bs_strings_free(&paths);
    bs_files_free(&contents);
    free(placed);
    return good;
}
