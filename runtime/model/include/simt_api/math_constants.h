// CANN's name for a part of the SIMT layer. On the model, each has all of it.
#pragma once

#include "simt_api/device_functions.h"
