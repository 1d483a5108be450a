// A Make rule that says which files an output was made from.
#pragma once

#include "base/buffer.h"
#include "base/diagnostics.h"

// Each input also gets an empty rule of its own, so that Make carries on when one has been deleted.
bool bs_report_dependencies(const char *output, const bs_strings *inputs, bs_buffer *out,
                            bs_diagnostics *diagnostics);
