#include "machines/iigs/disk_image.h"

#include "base/file.h"
#include "base/text.h"

enum { HEADER_BYTES = 64, PRODOS_ORDER = 1, LOCKED_BIT = 31 };

bool bs_iigs_is_2mg(const bs_buffer *file) {
    return file->size >= HEADER_BYTES && memcmp(file->data, "2IMG", 4) == 0;
}

const char *bs_iigs_find_blocks(const bs_buffer *file, iigs_disk_layout *layout) {
    *layout = (iigs_disk_layout){0};
    if (!bs_iigs_is_2mg(file))
        return file->size == IIGS_DISK_BYTES ? NULL : "it is not 800 KB";
    bs_reader header = {.data = file->data, .left = file->size};
    bs_take(&header, 12); // the signature, the maker, the header's size and the version
    uint32_t order = bs_take_le(&header, 4);
    layout->locked = bs_take_le(&header, 4) >> LOCKED_BIT;
    uint32_t blocks = bs_take_le(&header, 4); // some makers leave the length in bytes at 0, so this counts
    layout->start = bs_take_le(&header, 4);
    if (order != PRODOS_ORDER)
        return "its blocks are not in ProDOS order";
    if (blocks != IIGS_DISK_BLOCKS)
        return "it is not 800 KB";
    if (layout->start < HEADER_BYTES || layout->start > file->size ||
        file->size - layout->start < IIGS_DISK_BYTES)
        return "it is cut short";
    return NULL;
}

void bs_iigs_add_disk_header(const char *path, bs_buffer *disk) {
    if (!bs_equal_ignoring_case(bs_path_extension(path), ".2mg"))
        return;
    bs_buffer file = {0};
    bs_buffer_printf(&file, "2IMGBLIT");
    bs_buffer_add_le(&file, HEADER_BYTES, 2);
    bs_buffer_add_le(&file, 1, 2); // the version
    bs_buffer_add_le(&file, PRODOS_ORDER, 4);
    bs_buffer_add_le(&file, 0, 4); // flags
    bs_buffer_add_le(&file, IIGS_DISK_BLOCKS, 4);
    bs_buffer_add_le(&file, HEADER_BYTES, 4);
    bs_buffer_add_le(&file, IIGS_DISK_BYTES, 4);
    bs_buffer_extend(&file, HEADER_BYTES - file.size); // no comment, and no data of the maker's
    bs_buffer_add(&file, disk->data, disk->size);
    bs_buffer_free(disk);
    *disk = file;
}
