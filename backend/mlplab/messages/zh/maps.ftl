sweep-too-large-for-a-member = 这组对比共有 { $runs } 次训练，而课堂上每人一次最多开始 { $most } 次。请减少取值或随机种子。
