#include "arcway.h"
