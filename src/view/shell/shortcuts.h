/* The keyboard shortcuts. One table both binds them and lists them. */
#pragma once

#include <adwaita.h>

void cw_shortcuts_install(GtkApplication *application);
/* Shows the list over a main window. */
void cw_shortcuts_present(GtkWindow *window);
