// A quick guess at the cycles that tuning would bring a batch to.
#pragma once

#include "targets/vectrex/task.h"

float bs_vx_estimate(const vx_task *task, const vx_pass *passes, int count);
