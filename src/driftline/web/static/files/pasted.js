/** Text as a file to upload. The byte-order mark says that it is UTF-8, so that nothing has to guess. */
export const pasted = (text) => new File(["\ufeff", text], "The pasted text");
