// What `run` tells of a run.
#pragma once

#include "machines/machine.h"

void bs_report_run(const bs_machine *machine, bs_buffer *out);
void bs_report_run_json(const bs_machine *machine, bs_buffer *out);
