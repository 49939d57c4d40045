import { LimitExceeded, Refusal, refuse } from '../error.js';
import type { ParameterType, TemplateFunction } from '../functions/signature.js';
import type { NumberLiteral } from '../syntax/literals.js';
import { isTrue, typeOf, type Value } from '../values.js';
import { PARAMETER_TYPES } from './parameters.js';
import type { Run } from './run.js';

export type Evaluate = (dot: Value, run: Run) => Value;

export interface Argument {
  offset: number;
  evaluate: Evaluate;
  literal?: NumberLiteral;
}

export function compileCall(name: string, callee: TemplateFunction, args: Argument[], offset: number): Evaluate {
  const { parameters, rest, stopsAt } = callee;
  if (args.length < parameters.length || (!rest && args.length > parameters.length)) {
    const wanted = `${rest ? 'at least ' : ''}${parameters.length}`;
    return () => refuse(`wrong number of arguments for ${name}: want ${wanted}, got ${args.length}`, { offset });
  }
  if (stopsAt !== undefined) return compileShortCircuit(args, stopsAt);
  const typed = args.map((arg, index) => compileTyped(arg, parameters[index] ?? rest ?? 'any', name, index));
  const [fixed, variadic] = [typed.slice(0, parameters.length), typed.slice(parameters.length)];
  return (dot, run) => {
    const values: unknown[] = fixed.map((evaluate) => evaluate(dot, run));
    if (rest) values.push(variadic.map((evaluate) => evaluate(dot, run)));
    values.push(run);
    run.offset = offset;
    run.spend(typed.length + 1);
    try {
      const result = callee.call(...values);
      run.spendOn(result);
      return result;
    } catch (thrown) {
      const refusal = Refusal.from(thrown);
      if (refusal instanceof LimitExceeded) throw refusal;
      return refuse(`error calling ${name}: ${refusal.message}`, refusal.details);
    }
  };
}

function compileShortCircuit(args: Argument[], stopsAt: boolean): Evaluate {
  return (dot, run) => {
    let value: Value;
    for (const { evaluate } of args) {
      value = evaluate(dot, run);
      if (isTrue(value) === stopsAt) break;
    }
    return value;
  };
}

function compileTyped({ evaluate, literal, offset }: Argument, type: ParameterType, name: string, index: number) {
  const { goName, accept, fromLiteral } = PARAMETER_TYPES[type];
  const constant = literal && fromLiteral?.(literal);
  if (constant !== undefined) return () => constant;
  return (dot: Value, run: Run): Value => {
    const value = evaluate(dot, run);
    if (typeof value === 'string') run.spend(value.length >> 2);
    const accepted = accept(value);
    if (accepted !== undefined) return accepted;
    const found = value === undefined ? 'has no value' : `is ${value === null ? 'nil' : `of type ${typeOf(value)}`}`;
    const advice = type === 'int' && typeof value === 'bigint' ? '; convert it with int' : '';
    return refuse(`argument ${index + 1} of ${name} must be of type ${goName}, but ${found}${advice}`, { offset });
  };
}
