//! The list of all models, from which [`AnyModel`](crate::AnyModel) and its saved record are made.

/// Calls the macro `$then` with its `$arguments` in brackets, and then with the list.
///
/// An entry is a variant of `AnyModel`, the model, its key in a file and its record. A format
/// without keys goes by the order, so a new model comes last.
macro_rules! every_model {
    ($then:ident $($arguments:tt)*) => {
        $then! {
            [$($arguments)*]
            /// Plain PCA.
            Pca(Pca) "pca" hotelling_pca::saved::PcaRecord,
            /// Probabilistic PCA.
            Probabilistic(ProbabilisticPca) "ppca" hotelling_pca::saved::ProbabilisticRecord,
            /// Sparse PCA.
            Sparse(SparsePca) "sparse" hotelling_pca::saved::SparseRecord,
            /// Robust PCA.
            Robust(RobustPca) "robust" hotelling_pca::saved::RobustRecord,
            /// An autoencoder.
            Autoencoder(Autoencoder) "autoencoder" hotelling_autoencoder::saved::AutoencoderRecord,
            /// Plain PCA with rotated components.
            Rotated(RotatedPca) "rotated" hotelling_interpret::rotation::RotatedRecord,
            /// Factor analysis, rotated or not.
            Factor(FactorAnalysis) "factor" hotelling_relatives::FactorRecord,
            /// Kernel PCA.
            Kernel(KernelPca) "kernel" hotelling_relatives::KernelRecord,
            /// PCA of categories or counts.
            Categorical(CategoricalPca) "categorical" hotelling_relatives::CategoricalRecord,
        }
    };
}
pub(crate) use every_model;
