/** The Kubernetes 1.x releases whose API servers we mirror, oldest first. */
export const SUPPORTED_MINORS: readonly number[] = [29, 30, 31, 32, 33, 34];
export const NEWEST_MINOR = Math.max(...SUPPORTED_MINORS);

/** 34 for `1.34`, `v1.34.3` or `1.34.1-eks-1`; nothing for a version that is not supported. */
export function supportedMinorOf(version: string): number | undefined {
  const minor = Number(/^v?1\.(\d+)(?:[.+-].*)?$/.exec(version.trim())?.[1]);
  return SUPPORTED_MINORS.includes(minor) ? minor : undefined;
}
