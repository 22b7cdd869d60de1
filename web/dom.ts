export function find<Type extends Element = HTMLElement>(selector: string): Type {
  return document.querySelector(selector) as Type;
}

/** Children that are strings become text. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<Omit<HTMLElementTagNameMap[Tag], 'style'>> & { style?: string },
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  Object.assign(made, properties).append(...children);
  return made;
}
