#include "base/file_kind.h"

#define MARK(bytes) bytes, sizeof(bytes) - 1

static const struct {
    size_t offset;
    const char *mark;
    size_t length;
    const char *kind;
} kinds[] = {
    {0, MARK("\x89PNG"), "a PNG picture"},
    {0, MARK("GIF8"), "a GIF picture"},
    {0, MARK("\xFF\xD8\xFF"), "a JPEG picture"},
    {4, MARK("\xE0\xA5"), "an Aseprite picture"},
    {8, MARK("WEBP"), "a WebP picture"},
    {8, MARK("WAVE"), "a WAV sound"},
    {8, MARK("AVI "), "an AVI video"},
    {8, MARK("PAL data"), "a RIFF palette"},
    {8, MARK("ILBM"), "an IFF picture"},
    {8, MARK("PBM "), "an IFF picture"},
    {4, MARK("ftypavi"), "an AVIF picture"},
    {4, MARK("ftyphei"), "a HEIC picture"},
    {4, MARK("ftypmif"), "a HEIF picture"},
    {4, MARK("ftyp"), "an MP4 video"},
    {4, MARK("JXL "), "a JPEG XL picture"},
    {0, MARK("\xFF\x0A"), "a JPEG XL picture"},
    {4, MARK("jP  "), "a JPEG 2000 picture"},
    {0, MARK("II*\0"), "a TIFF picture"},
    {0, MARK("MM\0*"), "a TIFF picture"},
    {0, MARK("8BPS"), "a Photoshop file"},
    {0, MARK("gimp xcf"), "a GIMP file"},
    {0, MARK("PDN3"), "a Paint.NET file"},
    {0, MARK("ASEF"), "an Adobe palette"},
    {0, MARK("qoif"), "a QOI picture"},
    {0, MARK("DDS "), "a DDS texture"},
    {0, MARK("\0\0\1\0"), "a Windows icon"},
    {0, MARK("\x0A\x05\x01"), "a PCX picture"},
    {0, MARK("P3\n"), "a Netpbm picture"},
    {0, MARK("P5\n"), "a Netpbm picture"},
    {0, MARK("P6\n"), "a Netpbm picture"},
    {0, MARK("%PDF"), "a PDF document"},
    {0, MARK("{\\rtf"), "an RTF document"},
    {0, MARK("\xD0\xCF\x11\xE0"), "a Microsoft Office document"},
    {38, MARK("application/x-krita"), "a Krita file"},
    {38, MARK("image/openraster"), "an OpenRaster file"},
    {0, MARK("PK\3\4"), "a ZIP archive"},
    {0, MARK("\x1F\x8B"), "a gzip archive"},
    {0, MARK("7z\xBC\xAF"), "a 7-Zip archive"},
    {0, MARK("Rar!"), "a RAR archive"},
    {0, MARK("OggS"), "an Ogg sound"},
    {0, MARK("ID3"), "an MP3 sound"},
    {0, MARK("MThd"), "a MIDI file"},
    {0, MARK("\177ELF"), "a compiled program"},
    {0, MARK("MZ"), "a Windows program"},
    {0, MARK("\0\5\x16\7"), "a record that macOS keeps beside a file"},
    {0, MARK("version https://git-lfs"), "a pointer to a file that Git LFS has not fetched"},
    {0, MARK("\xFF\xFE\0\0"), "UTF-32 text"},
    {0, MARK("\xFF\xFE"), "UTF-16 text"},
    {0, MARK("\xFE\xFF"), "UTF-16 text"},
};

// With no byte-order mark, English in UTF-16 still has a zero beside each character.
static bool is_bare_utf16(const uint8_t *data, size_t size) {
    if (size < 4)
        return false;
    size_t zero = data[0] != 0;
    for (size_t i = 0; i + 1 < BS_MIN(size, 32); i += 2)
        if (data[i + zero] || data[i + 1 - zero] < '\t' || data[i + 1 - zero] > '~')
            return false;
    return true;
}

const char *bs_kind_of_file(const uint8_t *data, size_t size) {
    static const char tga_footer[] = "TRUEVISION-XFILE.";
    if (size >= sizeof tga_footer &&
        memcmp(data + size - sizeof tga_footer, tga_footer, sizeof tga_footer) == 0)
        return "a TGA picture";
    for (size_t i = 0; i < BS_COUNT(kinds); i++)
        if (size >= kinds[i].offset + kinds[i].length &&
            memcmp(data + kinds[i].offset, kinds[i].mark, kinds[i].length) == 0)
            return kinds[i].kind;
    if (size >= 14 && memcmp(data, "BM", 2) == 0 && !data[13])
        return "a BMP picture";
    return is_bare_utf16(data, size) ? "UTF-16 text" : NULL;
}
