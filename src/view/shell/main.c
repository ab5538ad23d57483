#include "engine/base/blas.h"
#include "engine/base/runtime.h"
#include "view/shell/application.h"

int main(int argc, char **argv)
{
    cw_runtime_init();
    g_autoptr(GError) error = NULL;
    if (!cw_blas_prepare(argv, &error)) {
        g_printerr("%s\n", error->message);
        return EXIT_FAILURE;
    }
    /* The locale is set up already, and GTK would undo its plain numbers. */
    gtk_disable_setlocale();
    g_autoptr(CwApplication) application = cw_application_new(G_APPLICATION_DEFAULT_FLAGS);
    return g_application_run(G_APPLICATION(application), argc, argv);
}
