/** The score-k8s release whose commands, flags and output we match. */
export const SCORE_K8S_RELEASE = '0.15.0';
