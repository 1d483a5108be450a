// Reads the XML of Tiled and of atlases as the JSON that their editors would have written.
#pragma once

#include "art/document.h"

// Sets the document's root. Every attribute's value is a string.
bool bs_xml_as_json(const bs_buffer *file, bs_document *document);
