/* Compiled once for the whole library; each file still includes what it uses. */
#include <adwaita.h>
