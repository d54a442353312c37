//! Built-in policies whose text has changed while their play has not.

/// The digest of each, and the digest that it had. A run's identity takes the second, so that
/// stored checkpoints resume and stored shards merge.
pub(super) const REWORDED: &[(&str, &str)] = &[
    // reader
    (
        "5de37b5cce36d948b7f80e8fe30f24507a1e2acebcff96936ae31053eb0da1f3",
        "8eb1fe64d7f37e793850a85d5243e9db1f5c5999ec83a15d4d611e0ebf659a87",
    ),
    // gambler
    (
        "2f64ce396e874afed12acc67c4a4fae97886142c09b31d836d886780a9944215",
        "a4c12b1adff2b09e6f3d5c012c099e29253687685d02aa2095fea1f67ecc28c0",
    ),
    // forgetful
    (
        "216887118642c4328f3740b9265e7945a7adfe48eae115e2eb7d671bb3678476",
        "6f137309e570277e68839d9caef9cb97df283fa77d78e2b10afdd143e86fd604",
    ),
    // swap/always
    (
        "1390bddb7c5424b8e861f15473cee37386739b15f41e24f1b800b6af83779b6b",
        "9779f88377ce7a58174683eb9453d65d87e379ff6c8d26eccf37abee73963784",
    ),
    // swap/shrewd
    (
        "0a299419291faf3497d9bf8840c6a5c1800e4715daededdc228402ee1f05ec42",
        "28e5f3bb2404bf363c1c5f57ef527b38ebc46d594ceba986676dff4ee5fa02e9",
    ),
    // captain
    (
        "6d90b97643134e04eb04153b2d02c4afd8fa8ca4eaa83d057d9f441c61d0dc39",
        "c7d94695a50505c96269040fae56ecd4f85ffee1323b1bacf04ea58aa5a769c5",
    ),
    // careful
    (
        "be6524dd5cdd1973d1f85219ad315e1858a7632f9312951b9a1ac6fca9e3faa3",
        "d97976ddf454b6f9e91a7d4df2f097d1f4e65e7c88bdeb89b23fc18f63e5103c",
    ),
];
