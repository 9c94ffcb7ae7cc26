// Every word that the catalog's `lanes` and `footprints` may use.
#pragma once

#include "copy/words.h"
#include "cube/words.h"
#include "instruction/footprint.h"
#include "instruction/lanes.h"
#include "vector/words.h"
