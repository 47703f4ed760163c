/** The JSON keeps the name "proposer". */
export const roleName = (name: string): string => name.replace(/^proposer( model)?$/, "patch writer");
