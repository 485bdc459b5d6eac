import { createContext, type ReactNode, useContext } from 'react';

export const Country = createContext('nowhere');

/** A tool call gives `input`; a surface gives `city` and `children`. */
export function StopCard(props: { city?: string; input?: { city?: string }; children?: ReactNode }) {
  const country = useContext(Country);
  return (
    <article className="stop">
      {props.city ?? props.input?.city}, {country} {props.children}
    </article>
  );
}
