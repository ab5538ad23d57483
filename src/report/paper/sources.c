#include "report/paper/sources.h"

/* clang-format off */
static const CwPaper papers[] = {
    {"smote", "Chawla et al., 2002",
        "Chawla, N. V., Bowyer, K. W., Hall, L. O. and Kegelmeyer, W. P. (2002). SMOTE: synthetic minority over-sampling technique. Journal of Artificial Intelligence Research, 16, 321–357."},
    {"borderline-smote", "Han et al., 2005",
        "Han, H., Wang, W.-Y. and Mao, B.-H. (2005). Borderline-SMOTE: a new over-sampling method in imbalanced data sets learning. International Conference on Intelligent Computing, 878–887."},
    {"adasyn", "He et al., 2008",
        "He, H., Bai, Y., Garcia, E. A. and Li, S. (2008). ADASYN: adaptive synthetic sampling approach for imbalanced learning. IEEE International Joint Conference on Neural Networks, 1322–1328."},
    {"gan", "Goodfellow et al., 2014",
        "Goodfellow, I., Pouget-Abadie, J., Mirza, M., Xu, B., Warde-Farley, D., Ozair, S., Courville, A. and Bengio, Y. (2014). Generative adversarial nets. Advances in Neural Information Processing Systems, 27, 2672–2680."},
    {"tomek", "Tomek, 1976",
        "Tomek, I. (1976). Two modifications of CNN. IEEE Transactions on Systems, Man, and Cybernetics, 6, 769–772."},
    {"nearmiss", "Mani and Zhang, 2003",
        "Mani, I. and Zhang, I. (2003). kNN approach to unbalanced data distributions: a case study involving information extraction. Proceedings of the Workshop on Learning from Imbalanced Datasets."},
    {"enn", "Wilson, 1972",
        "Wilson, D. L. (1972). Asymptotic properties of nearest neighbor rules using edited data. IEEE Transactions on Systems, Man, and Cybernetics, 2(3), 408–421."},
    {"oss", "Kubat and Matwin, 1997",
        "Kubat, M. and Matwin, S. (1997). Addressing the curse of imbalanced training sets: one-sided selection. International Conference on Machine Learning, 179–186."},
    {"knn", "Cover and Hart, 1967",
        "Cover, T. and Hart, P. (1967). Nearest neighbor pattern classification. IEEE Transactions on Information Theory, 13(1), 21–27."},
    {"tree", "Breiman et al., 1984",
        "Breiman, L., Friedman, J. H., Olshen, R. A. and Stone, C. J. (1984). Classification and Regression Trees. Wadsworth."},
    {"forest", "Breiman, 2001",
        "Breiman, L. (2001). Random forests. Machine Learning, 45(1), 5–32."},
    {"balanced-forest", "Chen et al., 2004",
        "Chen, C., Liaw, A. and Breiman, L. (2004). Using random forest to learn imbalanced data. University of California, Berkeley."},
    {"boosting", "Friedman, 2001",
        "Friedman, J. H. (2001). Greedy function approximation: a gradient boosting machine. Annals of Statistics, 29(5), 1189–1232."},
    {"auto", "Wolpert, 1992",
        "Wolpert, D. H. (1992). Stacked generalization. Neural Networks, 5(2), 241–259."},
    {"delong", "DeLong et al., 1988",
        "DeLong, E. R., DeLong, D. M. and Clarke-Pearson, D. L. (1988). Comparing the areas under two or more correlated receiver operating characteristic curves: a nonparametric approach. Biometrics, 44(3), 837–845."},
    {"bootstrap", "Rubin, 1981",
        "Rubin, D. B. (1981). The Bayesian bootstrap. Annals of Statistics, 9(1), 130–134."},
};
/* clang-format on */

const CwPaper *cw_paper_find(const char *id)
{
    for (gsize i = 0; i < G_N_ELEMENTS(papers); i++)
        if (g_str_equal(papers[i].id, id))
            return &papers[i];
    return NULL;
}
