// CANN's CPU debugging mode needs this header for `<<<>>>`. With asc-cc it adds nothing.
#pragma once

#include "kernel_operator.h"
