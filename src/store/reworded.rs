//! Built-in policies whose text has changed while their play has not.

/// The digest of each, and the digest that it had. A run's identity takes the second, so that
/// stored checkpoints resume and stored shards merge.
pub(super) const REWORDED: &[(&str, &str)] = &[
    // balanced
    (
        "2f96e6c577f7cea0e7742373acbf545ba1dc1ab22fba5f157917079f4dcd6d9a",
        "9979a59cad09767dde78fbc48ffe758a37a9b830b7affe22776d6a6ab2d892cd",
    ),
    // reader
    (
        "72759cbe625cfab99c9f44f6bfaf1ef3494ea5c90c474a819ebce0bf652af333",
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
        "f20ad26095b15bfc9114b445b51ddb451c256a033f3f69052d363ce12fa61e3c",
        "c7d94695a50505c96269040fae56ecd4f85ffee1323b1bacf04ea58aa5a769c5",
    ),
    // careful
    (
        "be6524dd5cdd1973d1f85219ad315e1858a7632f9312951b9a1ac6fca9e3faa3",
        "d97976ddf454b6f9e91a7d4df2f097d1f4e65e7c88bdeb89b23fc18f63e5103c",
    ),
];
