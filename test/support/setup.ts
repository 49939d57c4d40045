import fc from 'fast-check';

// Seeded and quick. For a long run: FUZZ_RUNS=100000 FUZZ_SEED=7 npx vitest run -t fuzz --test-timeout 0
fc.configureGlobal({ seed: Number(process.env.FUZZ_SEED ?? 1), numRuns: Number(process.env.FUZZ_RUNS ?? 200) });

// No test may find the machine's clusters.
process.env.KUBECONFIG = '/dev/null/no-kubeconfig';
