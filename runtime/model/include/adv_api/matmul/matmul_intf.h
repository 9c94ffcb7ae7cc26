// One of the names that CANN has for the header of Matmul.
#pragma once

#include "lib/matmul_intf.h"
