// A table is a list of pages, and a page holds its columns side by side. Growing a table therefore moves nothing,
// and neighbouring rows fill a SIMD vector. Row 0 of every table stands for "none".

export const PAGE_SHIFT: i32 = 10;
export const PAGE_ROWS: i32 = 1 << PAGE_SHIFT;
export const LANE_MASK: i32 = PAGE_ROWS - 1;

// A cache line of padding a column keeps one row's cells out of a single cache set.
/** Bytes in a column of f64. */
export const WIDE: i32 = PAGE_ROWS * 8 + 64;
/** Bytes in a column of i32. */
export const NARROW: i32 = PAGE_ROWS * 4 + 64;

/** Every page starts with one byte a row, in which writers mark the groups of columns that they changed. */
export const DIRT: i32 = 0;
export const FIRST_COLUMN: i32 = PAGE_ROWS;
/** The mark of a row that is new, or that has a new parent. */
export const ALL_DIRT: i32 = 0xff;
