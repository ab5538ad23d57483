#include "engine/base/runtime.h"
#include "view/application.h"

int main(int argc, char **argv)
{
    cw_runtime_init();
    /* The locale is set up already, and GTK would undo its plain numbers. */
    gtk_disable_setlocale();
    g_autoptr(CwApplication) application = cw_application_new(G_APPLICATION_DEFAULT_FLAGS);
    return g_application_run(G_APPLICATION(application), argc, argv);
}
