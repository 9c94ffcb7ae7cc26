// CANN declares the runtime's part of ACL here. The model has one header for all of it.
#pragma once

#include "acl/acl.h"
